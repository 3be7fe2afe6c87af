/** Everything that `lazyScreens.ts` fetches. A direct import would add it to the first load. */
import "./club.css";
import "./projector.css";

export { Account } from "./Account";
export { TournamentNote } from "./EntrantStatus";
export { NewTournament } from "./NewTournament";
export { Projector } from "./Projector";
export { QueueScreen } from "./QueueScreen";
export { TournamentScreen } from "./TournamentScreen";
