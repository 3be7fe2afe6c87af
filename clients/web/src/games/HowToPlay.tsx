import type { Room } from "../protocol";
import { RulesSummary } from "../setup/RulesSummary";
import { capital } from "../text";
import { Dialog } from "../ui/Dialog";
import { ROLES } from "./avalon/roles";
import { about } from "./catalogue";
import { Card } from "./whot/Card";
import { SPECIALS } from "./whot/pack";

function Specials({ inPlay }: { inPlay?: number[] }) {
  const specials = [...SPECIALS].filter(([number]) => inPlay?.includes(number) ?? true);
  return (
    <ul class="list specials">
      {specials.map(([number, { call, effect }], at) => (
        <li key={number}>
          <Card card={`${at % 2 ? "triangle" : "circle"}-${number}`} />
          <div class="grow">
            <strong>
              {number}: {call}
            </strong>
            <small>{effect}</small>
          </div>
        </li>
      ))}
    </ul>
  );
}

function Roles() {
  return (
    <ul class="list">
      {Object.entries(ROLES).map(([role, text]) => (
        <li key={role}>
          <div class="grow">
            <strong>{capital(role)}</strong>
            <small>{text}</small>
          </div>
        </li>
      ))}
    </ul>
  );
}

export function HowToPlay({ game, room, onClose }: { game: string; room?: Room; onClose(): void }) {
  return (
    <Dialog title="How to play" onClose={onClose}>
      <h3>{about(game).title}</h3>
      <ol class="steps">
        {about(game).howTo.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      {game === "whot" && <Specials inPlay={room?.rules.specials as number[] | undefined} />}
      {game === "avalon" && <Roles />}
      {room && <h3>At this table</h3>}
      {room && <RulesSummary room={room} />}
    </Dialog>
  );
}
