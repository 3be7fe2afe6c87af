import type { AvalonState } from "../../protocol";
import { Pin, Seat } from "../../screen/Seat";
import type { ScreenView } from "../../screen/view";
import { capital, classes, last, range } from "../../text";
import { awaitedNames, eventsOf, nameAt, type Scene, type TableProps } from "../table";
import { proposalsIn } from "./proposals";
import { isEvil } from "./roles";
import { moment } from "./screen.moment";
import { Tracks } from "./Tracks";
import "./screen.css";

function Knight({ seat, scene }: { seat: number; scene: TableProps<AvalonState> }) {
  const { state, history, players } = scene;
  const { table } = state;
  const latest = last(proposalsIn(history));
  const role = table.roles?.[seat];
  const playing = !state.result;
  // The lead passes as the votes are shown, but the quest is still its proposer's.
  const leader = table.phase === "quest" ? latest?.leader : table.leader;
  const approved = latest?.outcome ? undefined : latest?.approvals?.[seat];
  const onTeam = playing && table.team.includes(seat);
  const awaited = table.waiting.includes(seat);
  // While several choose at once, a gold box would be taken for the team.
  const isDeciding = awaited && (table.phase === "vote" || table.phase === "quest");
  const claimed = players[seat]?.claimedRole;
  const pins = (
    <>
      {playing && leader === seat && <Pin icon="crown" says="leader" look="gold" />}
      {onTeam && <Pin icon="shield" says="on the team" look="gold" />}
      {playing && table.lady === seat && <Pin icon="drop" says="holds the Lady" />}
      {last(eventsOf(history, "shot"))?.target === seat && (
        <Pin icon="dagger" says="named as Merlin" look="no" />
      )}
    </>
  );
  function note() {
    if (role) return <p class={isEvil(role) ? "evil" : "good"}>{capital(role)}</p>;
    if (isDeciding) return <p class="muted">deciding…</p>;
    if (approved === undefined) return <p>{claimed && `“${claimed}”`}</p>;
    return <p class={approved ? "good" : "evil"}>{approved ? "Approved" : "Rejected"}</p>;
  }
  return (
    <Seat
      scene={scene}
      seat={seat}
      awaited={awaited && !isDeciding}
      look={classes(onTeam && "on-team")}
      pins={pins}
    >
      {note()}
    </Seat>
  );
}

/** Two rows of seats, clockwise around the quests. */
function AvalonTable(scene: TableProps<AvalonState>) {
  const count = scene.players.length;
  const far = Math.ceil(count / 2);
  const row = (seats: number[], label: string) => (
    <ul class="tv-row" aria-label={label}>
      {seats.map((seat) => (
        <Knight key={seat} seat={seat} scene={scene} />
      ))}
    </ul>
  );
  return (
    <div class="tv-avalon">
      {row(range(far), "Players on the far side")}
      <div class="tv-quests">
        <p>
          Quests, by
          <br />
          team size
        </p>
        <Tracks table={scene.state.table} />
      </div>
      {row(range(count - far, far).reverse(), "Players on the near side")}
    </div>
  );
}

/** The team that went on each quest. */
function PastTeams({ history, players }: Scene<AvalonState>) {
  return proposalsIn(history).map(
    ({ quest, team, outcome }) =>
      outcome && (
        <p key={quest} class={classes("tv-past-team two-lines", outcome.success ? "good" : "evil")}>
          <b>
            {outcome.success ? "✓" : "✗"} {quest + 1}
          </b>{" "}
          {team.map((seat) => nameAt(players, seat)).join(", ")}
        </p>
      ),
  );
}

const avalon: ScreenView<AvalonState> = {
  Table: AvalonTable,
  History: PastTeams,
  moment,

  instruction({ state: { table }, players }) {
    const awaited = awaitedNames(players, table.waiting);
    switch (table.phase) {
      case "propose":
        return `${awaited}: pick a team of ${table.team_sizes[table.quests.length]}`;
      case "vote":
        return table.waiting.length === players.length
          ? "Everyone: vote on the team"
          : `${awaited} still to vote`;
      case "quest":
        return "The team: play your quest cards";
      case "inspect":
        return `${nameAt(players, table.lady)}: use the Lady of the Lake`;
      default:
        return "Evil has one shot: who is Merlin?";
    }
  },
};

export const screens = { avalon };
