import type { WerewolfState } from "../../protocol";
import { classes, last, range } from "../../text";
import type { TableProps } from "../table";
import { callsIn, saidThisPhase, type Votes } from "./days";
import { Sky } from "./Sky";
import { type Targets, Villager } from "./Villager";

const MOST_IN_A_ROW = 5;

interface Props extends TableProps<WerewolfState> {
  /** In a replay that shows everything: the secret choices made so far in this phase. */
  choices?: Votes;
  picked?: number;
  onTouch?(seat: number): void;
}

/** A day's votes stay on the seats through the night. By day the seats show their calls for one. */
function targetsOf({ choices, talk = [], ...scene }: Props): Targets {
  const { state, history, players } = scene;
  const event = last(history);
  if (choices?.some((target) => target !== null)) return { at: choices, verb: "chose", cast: true };
  if (event?.type === "voted") return { at: event.votes, verb: "voted for", cast: true };
  const today = state.table.phase === "vote" ? saidThisPhase(scene, talk) : [];
  return { at: callsIn(today, players.length), verb: "calls for a vote on" };
}

/** The sky, and under it everyone in seat order. The dead keep their places. */
export function Village(props: Props) {
  const { table, result } = props.state;
  const count = props.players.length;
  const rows = Math.max(2, Math.ceil(count / MOST_IN_A_ROW));
  const fallen = result?.reason === "wolves";
  const time = table.phase === "night" || fallen ? "night" : "day";
  const pointing = targetsOf(props);
  return (
    <div class={classes("village", time, fallen && "fallen", rows > 2 && "crowded")}>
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
