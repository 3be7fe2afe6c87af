import type { Player } from "../games/table";
import { classes } from "../text";
import { sideOf } from "./ChatLines";
import { type Claimed, claimLabel } from "./claims";

/** A later claim on the same topic replaces an earlier one, but roles and sightings all stand. */
function topicOf({ claim, to }: Claimed) {
  const { type } = claim;
  const stands = type === "role" || type === "saw";
  return JSON.stringify([to, stands ? claim : type, type === "side" && claim.seat]);
}

const ORDER = ["role", "saw", "side", "team", "vote"];

function currentClaims(claims: Claimed[], seat: number) {
  const own = claims.filter((one) => one.seat === seat && ORDER.includes(one.claim.type));
  const byTopic = new Map(own.map((one) => [topicOf(one), one]));
  const rank = ({ claim }: Claimed) => ORDER.indexOf(claim.type);
  return [...byTopic.values()].sort((a, b) => rank(a) - rank(b));
}

/** Who has claimed what. */
export function ClaimBoard({ claims, players }: { claims: Claimed[]; players: Player[] }) {
  const rows = players
    .map((player, seat) => ({ player, seat, said: currentClaims(claims, seat) }))
    .filter(({ said }) => said.length);
  if (!rows.length) return <p class="muted">Nobody has claimed anything yet.</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ul class="claims divided grow" aria-label="Claims" tabIndex={0}>
      {rows.map(({ player, seat, said }) => (
        <li key={seat} class="wrap">
          <strong>
            <bdi class="name">{player.name}</bdi>
          </strong>
          {player.bot && <small>bot</small>}
          {said.map((one) => (
            <span key={topicOf(one)} class={classes("tag", one.claim.type, sideOf(one.claim))}>
              {claimLabel(one.claim, players)}
              {one.to && ` (to ${one.to})`}
            </span>
          ))}
        </li>
      ))}
    </ul>
  );
}
