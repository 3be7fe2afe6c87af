/** Everything that `lazily.ts` fetches. Importing this directly would add it to the first load. */
import "./club.css";
import "./projector.css";

export { Account } from "./Account";
export { NewTournament } from "./NewTournament";
export { Projector } from "./Projector";
export { QueueScreen } from "./QueueScreen";
export { TableNote } from "./TableNote";
export { TournamentScreen } from "./TournamentScreen";
