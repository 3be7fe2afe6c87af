import type { Player } from "../games/table";
import { initial } from "../text";
import { Icon } from "./Icon";

/** A player's initial or a bot's icon, in a hue that differs from the neighbouring seats'. */
export function Avatar({ player, seat }: { player: Player; seat: number }) {
  return (
    <span
      class={player.away ? "avatar away" : "avatar"}
      style={{ "--hue": 205 + seat * 137 }}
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
