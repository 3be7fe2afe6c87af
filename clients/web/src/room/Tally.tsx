import type { Room } from "../protocol";
import { counted } from "../text";
import { Name } from "../ui/Name";
import { Panel } from "../ui/Panel";

/** Who has won how many of this room's games. */
export function Tally({ room: { seats, spectators, wins = {}, played } }: { room: Room }) {
  if (!played) return null;
  const rows = [...seats, ...spectators.filter(({ player }) => wins[player])]
    .flatMap((member) => (member ? { ...member, won: wins[member.player] ?? 0 } : []))
    .sort((a, b) => b.won - a.won);
  return (
    <Panel title="Wins" action={<small>after {counted(played, "game")}</small>}>
      <dl class="facts wins">
        {rows.map(({ player, name, bot, won }) => (
          <div key={player}>
            <dt class="row">
              <Name>{name}</Name> {bot && <span class="tag">bot</span>}
            </dt>
            <dd>{won}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
