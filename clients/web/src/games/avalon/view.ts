import type { AvalonState } from "../../protocol";
import { last } from "../../text";
import { eventsOf, type GameView, nameAt } from "../table";
import { AvalonTable } from "./AvalonTable";
import { namesOf, story } from "./record";

export const avalon: GameView<AvalonState> = {
  Table: AvalonTable,
  story,

  // Every seat is called on for the shot, or a chime would point at the shooter.
  calledOn: ({ table, prompt, seat }) => (table.phase === "assassinate" ? seat !== null : !!prompt),

  status({ state: { table, prompt, seat }, players }) {
    const { phase, waiting } = table;
    const awaited = waiting.length > 2 ? `${waiting.length} players` : namesOf(players, waiting);
    switch (phase) {
      case "propose":
        return prompt
          ? `pick a team of ${table.team_sizes[table.quests.length]}`
          : `${nameAt(players, table.leader)} is picking a team`;
      case "vote":
        return prompt ? "vote on the team" : `Waiting for ${awaited} to vote`;
      case "quest":
        return prompt ? "play a quest card" : "The team is on its quest";
      case "inspect":
        return prompt ? "use the Lady" : `${nameAt(players, table.lady)} is using the Lady`;
      default:
        return seat === null ? "Evil has one shot at Merlin" : "who is Merlin?";
    }
  },

  ending({ state: { result }, history, players }) {
    const shot = last(eventsOf(history, "shot"));
    const target = nameAt(players, shot?.target);
    if (result?.reason === "assassination") return `Evil found Merlin: it was ${target}.`;
    if (result?.reason === "rejections") return "Five teams in a row were rejected, so evil wins.";
    if (result?.reason === "quests_failed") return "Three quests failed, so evil wins.";
    return `Good won three quests${shot ? `, and ${target} was not Merlin` : ""}.`;
  },
};
