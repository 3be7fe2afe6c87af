import type { Player } from "../games/table";
import { initial } from "../text";
import { Icon } from "./Icon";

/** A seat's hue, which differs from its neighbours'. */
export const hueOf = (seat: number) => 205 + seat * 137;

/** A player's initial or a bot's icon. */
export function Avatar({ player, seat }: { player: Player; seat: number }) {
  return (
    <span
      class={player.away ? "avatar away" : "avatar"}
      style={{ "--hue": hueOf(seat) }}
      aria-hidden="true"
    >
      {player.bot || player.standIn ? <Icon name="bot" /> : initial(player.name)}
    </span>
  );
}

export function Presence({ player }: { player: Player }) {
  if (player.standIn) return <span class="tag warn">stand-in</span>;
  if (!player.away) return null;
  return (
    <span class="tag warn">
      <Icon name="unplugged" />
      offline
    </span>
  );
}
