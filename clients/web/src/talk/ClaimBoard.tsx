import { type Player, stands } from "../games/table";
import type { BoardClaim } from "../protocol";
import { classes } from "../text";
import { claimLabel, sideOf } from "./claims";

function Claimed({ said, players }: { said: BoardClaim; players: Player[] }) {
  const label = `${claimLabel(said.text, players)}${said.to ? ` (to ${said.to})` : ""}`;
  if (!stands(said)) {
    return (
      <span class="tag">
        earlier: <s>{label}</s>
      </span>
    );
  }
  return <span class={classes("tag", said.claim.type, sideOf(said.claim))}>{label}</span>;
}

/** Who has claimed what. A claim that its maker has since contradicted is struck out. */
export function ClaimBoard({ claims, players }: { claims: BoardClaim[]; players: Player[] }) {
  const rows = players
    .map((player, seat) => ({ player, seat, own: claims.filter((one) => one.seat === seat) }))
    .filter(({ own }) => own.length);
  if (!rows.length) return <p class="muted">Nobody has claimed anything yet.</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ul class="claims divided grow" aria-label="Claims" tabIndex={0}>
      {rows.map(({ player, seat, own }) => (
        <li key={seat} class="wrap">
          <strong>
            <bdi class="name">{player.name}</bdi>
          </strong>
          {player.bot && <small>bot</small>}
          {own.map((said) => (
            <Claimed key={`${said.to} ${said.text}`} said={said} players={players} />
          ))}
        </li>
      ))}
    </ul>
  );
}
