import type { WhotTable } from "../../protocol";
import { classes, counted, range } from "../../text";
import { Avatar, Presence } from "../../ui/Avatar";
import type { Player } from "../table";

const MOST_FANNED = 7;

interface Props {
  seat: number;
  player: Player;
  table: WhotTable;
  shout?: string;
  /** From -1 on the left to 1 on the right. */
  side: number;
}

export function Opponent({ seat, player, table, shout, side }: Props) {
  const cards = table.hands[seat] ?? 0;
  const fanned = Math.min(cards, MOST_FANNED);
  const out = table.out.includes(seat);
  const playing = table.turn === seat;
  return (
    <li
      class={classes("opponent", playing && "active", out && "out")}
      style={{ "--drop": side * side }}
      aria-current={playing}
    >
      <div class="holder" data-seat={seat}>
        {range(fanned).map((at) => (
          <i key={at} style={{ "--tilt": at - (fanned - 1) / 2 }} />
        ))}
        <Avatar player={player} seat={seat} />
      </div>
      <span class="name">{player.name}</span>
      <span class={classes("held", cards === 1 && "last-card")}>
        {out ? "out" : cards === 1 ? "Last card!" : counted(cards, "card")}
      </span>
      <Presence player={player} />
      {shout && (
        <span key={`${shout}${cards}`} class="shout" aria-hidden="true">
          {shout}
        </span>
      )}
    </li>
  );
}
