import { useWakeLock } from "../room/attention";
import { useTournament } from "./live";
import { Prospects } from "./Prospects";

/** Above the result of a tournament's game: what it means for this player, and what is next. */
export function TableNote({ code }: { code: string }) {
  const { tournament } = useTournament(code);
  useWakeLock(tournament?.status === "playing");
  return tournament ? (
    <div class="panel table-note">
      <Prospects tournament={tournament} />
    </div>
  ) : null;
}
