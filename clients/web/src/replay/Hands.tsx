import { Card } from "../games/whot/Card";
import { arranged } from "../games/whot/pack";
import type { ReplayStep } from "../protocol";
import { Panel } from "../ui/Panel";

/** Every seat's cards, face up. */
export function Hands({ step, names }: { step: ReplayStep; names: string[] }) {
  const hands = step.privates.flatMap((own) => ("hand" in own ? [own.hand] : []));
  if (!hands.length) return null;
  return (
    <Panel title="Every hand" class="hands">
      <ul class="list">
        {hands.map((hand, seat) => (
          <li key={seat}>
            <strong class="name">{names[seat]}</strong>
            <div class="shown-hand grow">
              {arranged(hand).map(({ card, key }) => (
                <Card key={key} card={card} />
              ))}
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
