import type { WhotState } from "../../protocol";
import { Panel } from "../../ui/Panel";
import { nameAt } from "../table";
import type { RevealedProps } from "../view";
import { Card } from "./Card";
import { sortedHand } from "./pack";
import { WhotBoard } from "./WhotBoard";

/** The table in a replay, with every seat's cards face up under it. */
export function AllHands({ privates, ...scene }: RevealedProps<WhotState>) {
  return (
    <>
      <WhotBoard {...scene} />
      {!scene.state.result && (
        <Panel title="Every hand" class="by-seat tight">
          <ul class="list">
            {privates.map(({ hand }, seat) => (
              <li key={seat}>
                <strong class="name">{nameAt(scene.players, seat)}</strong>
                <div class="shown-hand grow wrap">
                  {sortedHand(hand).map(({ card, key }) => (
                    <Card key={key} card={card} />
                  ))}
                </div>
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </>
  );
}
