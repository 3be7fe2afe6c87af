import { classes, last, range } from "../../text";
import { callsIn, saidThisPhase } from "./days";
import { Sky } from "./Sky";
import { type Targets, type VillageProps, Villager } from "./Villager";

const MOST_IN_A_ROW = 5;

/** A day's votes stay on the seats through the night. By day the seats show their calls for one. */
function targetsOf({ choices, talk = [], ...scene }: VillageProps): Targets {
  const { state, history, players } = scene;
  const event = last(history);
  if (choices?.some((target) => target !== null)) return { at: choices, verb: "chose", cast: true };
  if (event?.type === "voted") return { at: event.votes, verb: "voted for", cast: true };
  const today = state.table.phase === "vote" ? saidThisPhase(scene, talk) : [];
  return { at: callsIn(today, players.length), verb: "calls for a vote on" };
}

/** The sky, and under it everyone in seat order. The dead keep their places. */
export function Village(props: VillageProps) {
  const { table, result } = props.state;
  const count = props.players.length;
  const rows = Math.max(2, Math.ceil(count / MOST_IN_A_ROW));
  const fallen = result?.reason === "wolves";
  const time = table.phase === "night" || fallen ? "night" : "day";
  const pointing = targetsOf(props);
  return (
    <div class={classes("village", time, fallen && "wolves-won", rows > 2 && "crowded")}>
      <Sky {...props} />
      <ul
        class="villagers wrap"
        aria-label="Players"
        style={{ "--columns": Math.ceil(count / rows) }}
      >
        {range(count).map((seat) => (
          <li key={seat}>
            <Villager {...props} seat={seat} pointing={pointing} />
          </li>
        ))}
      </ul>
    </div>
  );
}
