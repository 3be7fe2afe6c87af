import type { AvalonState } from "../../protocol";
import { Icon } from "../../ui/Icon";
import { awaitedNames, nameAt } from "../table";
import type { GameView } from "../view";
import { AvalonBoard } from "./AvalonBoard";
import { opening } from "./opening";
import { isEvil, rulesExtras } from "./roles";
import { Seats } from "./Seats";
import { Tracks } from "./Tracks";
import "./seats.css";
import "./avalon.css";

const avalon: GameView<AvalonState> = {
  Table: AvalonBoard,
  Ending: (scene) => (
    <Seats {...scene}>
      <Tracks table={scene.state.table} />
    </Seats>
  ),
  opening,
  rules: rulesExtras,

  Art: () => (
    <div class="crest">
      <Icon name="crown" />
      <Icon name="shield" />
      <Icon name="dagger" />
    </div>
  ),

  // Every seat is called on for the shot, or a chime would point at the shooter.
  isMyTurn: ({ table, prompt, seat }) => (table.phase === "assassinate" ? seat !== null : !!prompt),

  status({ state: { table, prompt, seat }, players }) {
    const { phase, waiting } = table;
    const awaited = awaitedNames(
      players,
      waiting.filter((other) => other !== seat),
    );
    switch (phase) {
      case "propose":
        return prompt
          ? `pick a team of ${table.team_sizes[table.quests.length]}`
          : `${nameAt(players, table.leader)} is picking a team`;
      case "vote":
        return prompt ? "vote on the team" : `Waiting for ${awaited} to vote`;
      case "quest":
        return prompt ? "play a quest card" : `Waiting for ${awaited} to play a quest card`;
      case "inspect":
        return prompt ? "use the Lady" : `${nameAt(players, table.lady)} is using the Lady`;
      default:
        return seat === null ? "Evil has one shot at Merlin" : "who is Merlin?";
    }
  },

  headline({ state: { result, seat } }) {
    const side = result?.reason === "quests_won" ? "Good" : "Evil";
    return result?.winners.includes(seat ?? -1) ? `You win with ${side}!` : `${side} wins`;
  },

  replay: {
    RevealedTable({ privates, state, ...scene }) {
      const table = { ...state.table, roles: privates.map(({ role }) => role) };
      return <AvalonBoard {...scene} state={{ ...state, table }} />;
    },
    isEvil: ({ role }) => isEvil(role),
    milestones: {
      name: "quests",
      succeeded: (event) => (event.type === "quested" ? event.success : undefined),
    },
  },
};

export const views = { avalon };
