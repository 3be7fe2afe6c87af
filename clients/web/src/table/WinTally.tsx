import type { Room } from "../protocol";
import { counted } from "../text";
import { Icon } from "../ui/Icon";

export const rankedByWins = ({ seats, wins = {} }: Room) =>
  seats
    .flatMap((one) => (one ? { ...one, won: wins[one.player] ?? 0 } : []))
    .sort((a, b) => b.won - a.won);

export const tallyTitle = ({ played = 0, drawn = 0 }: Room) =>
  `Wins after ${counted(played, "game")}${drawn ? `, with ${counted(drawn, "draw")}` : ""}`;

/** Who has won how many of this room's games. */
export function WinTally({ room }: { room: Room }) {
  if (!room.played) return null;
  return (
    <div class="tally">
      <small>{tallyTitle(room)}</small>
      <ol class="wrap tight" aria-label="Wins">
        {rankedByWins(room).map(({ player, name, bot, won }) => (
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
