import type { ComponentChildren } from "preact";
import type { Player } from "../games/table";
import type { Outcome } from "../protocol";
import { classes } from "../text";
import { Avatar } from "../ui/Avatar";
import { Icon, type IconName } from "../ui/Icon";

interface Props {
  scene: { players: Player[]; state?: { outcome?: Outcome | null } };
  seat: number;
  /** The table waits for this seat. */
  awaited?: boolean;
  look?: string | false;
  /** In place of the avatar. */
  face?: ComponentChildren;
  /** Beside the face. */
  pins?: ComponentChildren;
  /** The lines after the name. */
  children?: ComponentChildren;
}

/** A mark beside a seat's face. */
export function Pin({ icon, says, look }: { icon: IconName; says: string; look?: string }) {
  return (
    <span class={classes("tv-pin", look)} role="img" aria-label={says}>
      <Icon name={icon} />
    </span>
  );
}

export const isOffline = ({ away, standIn }: Player) => !!away && !standIn;

/** One player at the table, in any game. */
export function Seat({ scene, seat, awaited, look, face, pins, children }: Props) {
  const player = scene.players[seat] ?? { name: "" };
  const verdict = scene.state?.outcome?.seats[seat]?.verdict;
  return (
    <li class={classes("tv-seat", look, verdict === "won" && "won")} aria-current={!!awaited}>
      <div class="tv-face">
        {face ?? <Avatar player={player} seat={seat} />}
        {pins}
        {isOffline(player) && <Pin icon="unplugged" says="offline" look="no" />}
        {verdict === "won" && (
          <span class="tv-pin gold" role="img" aria-label="winner">
            ★
          </span>
        )}
        {verdict === "forfeited" && <Pin icon="cross" says="forfeited" look="no" />}
      </div>
      <b class="name">{player.name}</b>
      {children}
    </li>
  );
}
