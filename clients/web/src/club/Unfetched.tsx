import { Interlude, Waiting } from "../home/Interludes";
import { NotFound } from "../net/api";
import { sentence } from "../text";

/** In place of a tournament that has not been fetched yet, or does not exist. */
export function Unfetched({ code, error }: { code: string; error?: Error }) {
  if (!(error instanceof NotFound)) {
    return <Waiting>{error ? sentence(error.message) : "Finding the tournament…"}</Waiting>;
  }
  return (
    <Interlude title={`There is no tournament ${code}`}>
      <p>Check the code, or ask for a new link.</p>
      <a class="button primary" href="#/">
        On to the hall
      </a>
    </Interlude>
  );
}
