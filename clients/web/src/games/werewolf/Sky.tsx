import type { WerewolfState } from "../../protocol";
import { last } from "../../text";
import { nameAt, namesOf, type Scene } from "../table";
import { deathIn, phaseName, roleOf, votesByTarget } from "./days";
import { allRoles } from "./roles";

function Skyline() {
  return (
    <svg
      class="skyline"
      viewBox="0 0 720 40"
      preserveAspectRatio="xMidYMax slice"
      aria-hidden="true"
    >
      {[0, 240, 480].map((left) => (
        <g key={left} transform={`translate(${left})`}>
          <path d="M0 41v-7l8-1-4-1 6-9H7l7-13 7 13h-3l6 9-3 1h9v-9l13-9 7 5v-5h4v8l2 1v9h8v-6l10-7 10 7v7h22v-5l9-6 9 6v5h20l5-8h-3l6-11 6 11h-3l5 8h8V20l7-18 7 18v4h14l6 5v5h8l4-7h-2l5-9 5 9h-2l4 7h7v7zM-1 33h242v8H-1z" />
          <path
            class="windows"
            d="M36 26h4v4h-4zM46 26h4v4h-4zM72 27h4v4h-4zM113 29h4v3h-4zM175 21h4v6h-4z"
          />
        </g>
      ))}
    </svg>
  );
}

/** What the last dawn or vote brought. It stays up until the next one. */
function news({ state, history, players, rules }: Scene<WerewolfState>) {
  const event = last(history);
  if (!event) return "Night falls on the village.";
  const dead = deathIn(event);
  if (dead === null) {
    if (event.type === "dawn") {
      return history.length === 1 && !rules.first_kill
        ? "Wolf tracks, but no victim yet."
        : "Nobody died in the night.";
    }
    const counts = votesByTarget(event.votes);
    const tied = counts.filter(({ voters }) => voters.length === counts[0]?.voters.length);
    const seats = tied.map(({ target }) => target);
    const why = seats.length > 2 ? "The vote was tied" : `${namesOf(players, seats)} tied`;
    return `${seats.length ? why : "Everyone abstained"}, so nobody is out.`;
  }
  const role = roleOf(state, dead);
  const alone = allRoles(rules, players.length).filter((one) => one === role).length === 1;
  const who = nameAt(players, dead) + (role ? `, ${alone ? "the" : "a"} ${role},` : "");
  if (event.type === "dawn") return `${who} was killed in the night.`;
  const [first, second] = votesByTarget(event.votes).map(({ voters }) => voters.length);
  return `${who} was voted out${first === second ? " by lot, after a tie" : ""}.`;
}

/** The time of day and the latest news, over the village's roofs. */
export function Sky(scene: Scene<WerewolfState>) {
  const { phase } = scene.state.table;
  return (
    <div class="sky">
      <i class="sun-or-moon" key={phase} />
      <Skyline />
      <div aria-live="polite" key={scene.history.length}>
        {phase !== "over" && <h2>{phaseName(scene.history.length)}</h2>}
        <p>{news(scene)}</p>
      </div>
    </div>
  );
}
