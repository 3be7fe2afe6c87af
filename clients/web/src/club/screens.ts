/** Everything that `lazyScreens.ts` fetches. A direct import would add it to the first load. */
import "./club.css";
import "./projector.css";

export { Account } from "./Account";
export { NewTournament } from "./NewTournament";
export { Projector } from "./Projector";
export { QueueScreen } from "./QueueScreen";
export { TournamentNote } from "./TournamentNote";
export { TournamentScreen } from "./TournamentScreen";
