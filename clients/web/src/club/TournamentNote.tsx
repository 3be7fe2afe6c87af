import { useWakeLock } from "../room/turnAlerts";
import { EntrantStatus } from "./EntrantStatus";
import { useTournament } from "./useTournament";

/** The note above a tournament game's result: where this player stands, and what is next. */
export function TournamentNote({ code }: { code: string }) {
  const { tournament } = useTournament(code);
  useWakeLock(tournament?.status === "playing");
  return tournament ? (
    <div class="panel tournament-note">
      <EntrantStatus tournament={tournament} />
    </div>
  ) : null;
}
