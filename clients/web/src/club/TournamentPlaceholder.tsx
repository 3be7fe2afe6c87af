import { LoadingScreen, MessageScreen } from "../home/MessageScreens";
import { NotFound } from "../net/api";
import { sentence } from "../text";

/** The screen shown while a tournament is being fetched, or if it does not exist. */
export function TournamentPlaceholder({ code, error }: { code: string; error?: Error }) {
  if (!(error instanceof NotFound)) {
    return (
      <LoadingScreen>{error ? sentence(error.message) : "Finding the tournament…"}</LoadingScreen>
    );
  }
  return (
    <MessageScreen title={`There is no tournament ${code}`}>
      <p>Check the code, or ask for a new link.</p>
      <a class="button primary" href="#/">
        On to the hall
      </a>
    </MessageScreen>
  );
}
