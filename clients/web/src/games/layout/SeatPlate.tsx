import type { ShownSeat } from "../../protocol";
import { VerdictTag } from "../../room/VerdictTag";
import { classes } from "../../text";
import { Avatar, Presence } from "../../ui/Avatar";
import { SeatName } from "../SeatName";
import type { Tapping } from "./choosing";
import type { LayoutProps } from "./drawn";
import { Counters, Pieces } from "./Rows";

const NARROW_NAME = 10; // letters, where three or more seats share a row

interface Props extends LayoutProps {
  seat: number;
  tapping?: Tapping;
}

/** One player, with all that the layout puts beside their name. */
export function SeatPlate({ layout, seat, state, players, tapping, onSeat }: Props) {
  const shown = layout.seats[seat] as ShownSeat;
  const player = players[seat] ?? { name: "" };
  const tappable = tapping?.(shown) ?? (onSeat && { onClick: () => onSeat(seat) });
  // What the eye gets from the place, the avatar and the colours.
  const spoken = [
    seat === state.seat && "you",
    player.bot && "bot",
    shown.color,
    shown.out && "out",
  ];
  const who = (
    <>
      <Avatar player={player} seat={seat} />
      <SeatName players={players} seat={seat} most={players.length > 3 ? NARROW_NAME : undefined} />
      <span class="sr-only">{spoken.filter(Boolean).join(", ")}</span>
    </>
  );
  return (
    <li
      class={classes("plate", shown.out && "out")}
      data-color={shown.color ?? undefined}
      aria-current={!!shown.awaited && !state.outcome}
    >
      {tappable ? (
        <button type="button" class="who" {...tappable}>
          {who}
        </button>
      ) : (
        <div class="who">{who}</div>
      )}
      <Pieces pieces={shown.pieces} tapping={tapping} />
      <Counters counters={shown.counters} />
      <p class="marks">
        {shown.badges.map((badge, at) => (
          <bdi key={at} class="tag">
            {badge}
          </bdi>
        ))}
        {player.claimedRole && <span class="claimed-role">says {player.claimedRole}</span>}
        <VerdictTag outcome={state.outcome} seat={seat} />
        <Presence player={player} />
      </p>
    </li>
  );
}
