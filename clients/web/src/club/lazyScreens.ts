/** The queue, tournament and account screens, which are fetched in one file on first use. */
import { lazy } from "../ui/lazy";

const screens = () => import("./screens");

export const Account = lazy(async () => (await screens()).Account);
export const NewTournament = lazy(async () => (await screens()).NewTournament);
export const Projector = lazy(async () => (await screens()).Projector);
export const QueueScreen = lazy(async () => (await screens()).QueueScreen);
export const TournamentNote = lazy(async () => (await screens()).TournamentNote);
export const TournamentScreen = lazy(async () => (await screens()).TournamentScreen);
