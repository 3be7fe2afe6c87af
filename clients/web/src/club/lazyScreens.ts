/** The queue, tournament and account screens, which are fetched in one file on first use. */
import { lazy } from "../ui/lazy";

const screens = () => import("./screens");

export const LazyAccount = lazy(async () => (await screens()).Account);
export const LazyNewTournament = lazy(async () => (await screens()).NewTournament);
export const LazyProjector = lazy(async () => (await screens()).Projector);
export const LazyQueueScreen = lazy(async () => (await screens()).QueueScreen);
export const LazyTournamentNote = lazy(async () => (await screens()).TournamentNote);
export const LazyTournamentScreen = lazy(async () => (await screens()).TournamentScreen);
