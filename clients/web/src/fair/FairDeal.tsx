import { fetchJson, recordUrl, useLoaded } from "../net/api";
import { DownloadButton } from "../ui/downloads";
import { Icon } from "../ui/Icon";
import { dealNoteOf } from "./dealNotes";
import { type Check, verify } from "./verify";

const checksOf = async (gameId: string) =>
  verify(await fetchJson(recordUrl(gameId)), dealNoteOf(gameId));

const mark = (passed: boolean | null) => (passed === null ? "help" : passed ? "check" : "cross");

function howFarVerified(checks: Check[]) {
  if (checks.every(({ passed }) => passed)) return "Fair deal verified";
  const seedHolds = checks.every(({ passed, elsewhere }) => passed || elsewhere);
  return seedHolds ? "Fair random seed verified" : "Fair deal partly verified";
}

/** Checks a finished game's deal in the browser, and shows the result. */
export function FairDeal({ gameId }: { gameId: string }) {
  const { value: checks, error } = useLoaded(() => checksOf(gameId));
  if (error) return <p class="fair">The record could not be fetched, so the deal is unchecked.</p>;
  if (!checks) return <p class="fair">Checking the deal…</p>;
  const failed = checks.some((check) => check.passed === false);
  return (
    <details class={failed ? "fair failed" : "fair"} open={failed}>
      <summary>
        <Icon name={failed ? "cross" : "shield"} />
        {failed ? "This deal failed its check" : howFarVerified(checks)}
      </summary>
      <ul>
        {checks.map(({ passed, text }) => (
          <li key={text}>
            <Icon name={mark(passed)} /> {text}
          </li>
        ))}
      </ul>
      <p>
        This shows whether the deal was picked or altered, not whether the server's operator could
        see it.
      </p>
      <DownloadButton look="quiet" url={recordUrl(gameId)} name={`${gameId}.json`}>
        Save the record
      </DownloadButton>
    </details>
  );
}
