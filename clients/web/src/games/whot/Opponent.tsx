import type { ComponentChildren } from "preact";
import type { WhotState } from "../../protocol";
import { classes, counted, range } from "../../text";
import { Avatar, Presence } from "../../ui/Avatar";
import { SeatName } from "../SeatName";
import type { Scene } from "../table";

const MOST_FANNED = 7;

interface Props extends Scene<WhotState> {
  seat: number;
  /** From -1 on the left to 1 on the right. */
  side: number;
  children: ComponentChildren;
}

export function Opponent({ seat, players, state: { table }, side, children }: Props) {
  const player = players[seat] ?? { name: "" };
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
      <div class="card-fan" data-seat={seat}>
        {range(fanned).map((at) => (
          <i key={at} style={{ "--tilt": at - (fanned - 1) / 2 }} />
        ))}
        <Avatar player={player} seat={seat} />
      </div>
      <SeatName players={players} seat={seat} />
      <span class={classes("card-count", cards === 1 && "last-card")}>
        {out ? "out" : cards === 1 ? "Last card!" : counted(cards, "card")}
      </span>
      <Presence player={player} />
      <div class="last-action-slot">{children}</div>
    </li>
  );
}
