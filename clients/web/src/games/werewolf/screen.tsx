import type { WerewolfState } from "../../protocol";
import { Pin, Seat } from "../../screen/Seat";
import type { ScreenView } from "../../screen/view";
import { capital, classes, last, range } from "../../text";
import { Icon } from "../../ui/Icon";
import { awaitedNames, nameAt, type TableProps } from "../table";
import { callsIn, roleOf, saidThisPhase, type Votes } from "./days";
import { RoleIcon } from "./RoleIcon";
import { isWithWolves } from "./roles";
import { Sky } from "./Sky";
import { moment } from "./screen.moment";
import "./screen.css";

type Props = TableProps<WerewolfState>;

const MOST_IN_A_ROW = 5;
const LAST_FEW = 2;

/** The votes just cast, until the next dawn. */
function ballots({ history }: Props): Votes {
  const event = last(history);
  return event?.type === "voted" ? event.votes : [];
}

function Villager({ seat, scene, calls }: { seat: number; scene: Props; calls: Votes }) {
  const { state, players } = scene;
  const { alive, phase, waiting } = state.table;
  const role = roleOf(state, seat);
  const side = role && (isWithWolves(role) ? "evil" : "good");
  const dead = !alive.includes(seat);
  const [votedFor = null, accused = null] = [ballots(scene)[seat], calls[seat]];
  const named = ballots(scene).filter((one) => one === seat).length;
  const claimed = players[seat]?.claimedRole;
  const face = (
    <span class={classes("avatar tv-role", side)} role="img" aria-label={dead ? "dead" : "alive"}>
      <RoleIcon of={(!dead && role) || "grave"} />
    </span>
  );
  const pins = (
    <>
      {named > 0 && <b class="tv-pin no">{named}</b>}
      {phase === "vote" && !dead && !waiting.includes(seat) && (
        <Pin icon="check" says="has voted" look="yes" />
      )}
    </>
  );
  function note() {
    if (role) return <p class={side}>{capital(role)}</p>;
    if (votedFor !== null) return <p>voted {nameAt(players, votedFor)}</p>;
    if (accused !== null) {
      return (
        <p class="tv-accuses">
          <Icon name="chat" />
          <span class="sr-only">accuses</span> “{nameAt(players, accused)}?”
        </p>
      );
    }
    return <p>{claimed && `“${claimed}”`}</p>;
  }
  return (
    <Seat
      scene={scene}
      seat={seat}
      look={dead && "gone"}
      face={dead || role ? face : undefined}
      pins={pins}
    >
      {note()}
    </Seat>
  );
}

function WerewolfTable(scene: Props) {
  const { state, players } = scene;
  const rows = Math.ceil(players.length / MOST_IN_A_ROW);
  const wolvesWon = state.result?.reason === "wolves";
  const night = state.table.phase === "night" || wolvesWon;
  const calls = callsIn(saidThisPhase(scene, scene.talk ?? []), players.length);
  return (
    <div
      class={classes(
        "tv-village village",
        night ? "night" : "day",
        wolvesWon && "wolves-won",
        rows > 2 && "crowded",
      )}
      style={{ "--columns": Math.ceil(players.length / rows), "--face": rows > 2 ? 1.9 : 3.2 }}
    >
      <Sky {...scene} />
      <ul class="tv-row" aria-label="Players">
        {range(players.length).map((seat) => (
          <Villager key={seat} seat={seat} scene={scene} calls={calls} />
        ))}
      </ul>
    </div>
  );
}

const werewolf: ScreenView<WerewolfState> = {
  Table: WerewolfTable,
  moment,
  tellsLastEvent: true,

  instruction({ state: { table }, players }) {
    if (table.phase !== "vote") return "Night: choose a player in secret";
    return table.waiting.length > LAST_FEW
      ? "Talk, then vote on your phones"
      : `${awaitedNames(players, table.waiting)} still to vote`;
  },
};

export const screens = { werewolf };
