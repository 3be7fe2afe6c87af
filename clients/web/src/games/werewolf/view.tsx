import type { WerewolfState } from "../../protocol";
import { awaitedNames } from "../table";
import type { GameView } from "../view";
import { phaseAfter, phaseName } from "./days";
import { WOLVES_CHANNEL } from "./RoleCard";
import { RoleIcon } from "./RoleIcon";
import { isWithWolves, opening, rulesExtras } from "./roles";
import { Village } from "./Village";
import { WerewolfBoard } from "./WerewolfBoard";
import "./village.css";
import "./werewolf.css";

const WHISPER = {
  channel: WOLVES_CHANNEL,
  label: "Whisper",
  about: "Werewolves hear each other's whispers. Nobody hears anyone else's.",
  where: "Any whispers are under Whisper.",
};
const GRAVEYARD = {
  channel: "dead",
  label: "To the dead",
  about: "Only the dead and spectators hear you.",
  where: "What the dead say is under To the dead.",
};

const werewolf: GameView<WerewolfState> = {
  Table: WerewolfBoard,
  Ending: Village,
  timeOf: (scene, moves) => phaseName(phaseAfter(scene, moves)),
  opening,
  rules: rulesExtras,

  Art: () => (
    <b>
      <RoleIcon of="werewolf" />
    </b>
  ),

  status({ state: { table, prompt, seat }, players }) {
    if (table.phase === "night") return prompt ? "choose a player" : "The village sleeps";
    if (prompt) return "talk, then vote";
    const others = table.waiting.filter((other) => other !== seat);
    return `Waiting for ${awaitedNames(players, others)} to vote`;
  },

  seatsInPlay: ({ table }) => table.alive,

  // A spectator's screen may be in everyone's view, so it keeps the dead's talk out of sight.
  sideChannel({ table, seat }) {
    if (seat === null) return GRAVEYARD;
    if (!table.alive.includes(seat)) return { ...GRAVEYARD, open: true };
    return { ...WHISPER, usual: table.phase === "night", period: `${table.phase} ${table.day}` };
  },

  headline({ state: { result, seat } }) {
    if (!result?.winners.length) return "Nobody wins";
    const wolves = result.reason === "wolves";
    if (result.winners.includes(seat ?? -1)) return `You win with the ${result.reason}!`;
    return wolves ? "The wolves win" : "The village wins";
  },

  replay: {
    RevealedTable({ privates, state, ...scene }) {
      const table = { ...state.table, roles: privates.map(({ role }) => role) };
      const choices = privates.map(({ pending }) => pending?.target ?? null);
      return <WerewolfBoard {...scene} state={{ ...state, table }} choices={choices} />;
    },
    isEvil: ({ role }) => isWithWolves(role),
  },
};

export const views = { werewolf };
