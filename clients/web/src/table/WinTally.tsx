import type { Room } from "../protocol";
import { counted } from "../text";
import { Icon } from "../ui/Icon";

/** Who has won how many of this room's games. */
export function WinTally({ room: { seats, wins = {}, played = 0, drawn = 0 } }: { room: Room }) {
  if (!played) return null;
  const rows = seats.flatMap((one) => (one ? { ...one, won: wins[one.player] ?? 0 } : []));
  rows.sort((a, b) => b.won - a.won);
  return (
    <div class="tally">
      <small>
        Wins after {counted(played, "game")}
        {drawn > 0 && `, with ${counted(drawn, "draw")}`}
      </small>
      <ol class="wrap tight" aria-label="Wins">
        {rows.map(({ player, name, bot, won }) => (
          <li key={player} class={won ? "tag won" : "tag"}>
            <span class="name">{name}</span>
            {bot && (
              <>
                <Icon name="bot" />
                <span class="sr-only"> (bot)</span>
              </>
            )}{" "}
            <b>{won}</b>
          </li>
        ))}
      </ol>
    </div>
  );
}
