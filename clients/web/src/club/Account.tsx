/** What a player can do about their own identity and data. */
import { useState } from "preact/hooks";
import { PageLayout } from "../home/PageLayout";
import { attempt, send } from "../net/actions";
import { chosenName } from "../net/playerName";
import { socket } from "../net/session";
import { connection, records } from "../net/store";
import { linkSaved } from "../player/SaveLinkPrompt";
import { SecretLinkDialog } from "../player/SecretLinkDialog";
import { forgetPlayer } from "../storage";
import { counted, isolated } from "../text";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Dialog";
import { Panel } from "../ui/Panel";
import { toast } from "../ui/Toasts";

const DOWNLOAD_STARTS_MS = 60_000;

function saveFile(name: string, lines: string[]) {
  const file = new Blob(
    lines.map((line) => `${line}\n`),
    { type: "application/jsonl" },
  );
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_MS);
}

async function downloadGames() {
  const lines: string[] = [];
  let after: string | null = null;
  do {
    await socket.ask({ type: "download_games", after });
    lines.push(...records.value.lines);
    after = records.value.next;
  } while (after);
  if (!lines.length) return toast("You have not finished a game yet.");
  saveFile("playhall-games.jsonl", lines);
  toast(`Downloaded ${counted(lines.length, "game")}.`);
}

function DownloadPanel() {
  const [busy, setBusy] = useState(false);
  async function download() {
    setBusy(true);
    await attempt(downloadGames);
    setBusy(false);
  }
  return (
    <Panel title="Your games">
      <p>One file, with the full record of each game that you have finished.</p>
      <Button icon="download" disabled={busy} onClick={download}>
        {busy ? "Fetching your games…" : "Download my games"}
      </Button>
    </Panel>
  );
}

function LinkPanel() {
  const [showing, setShowing] = useState(false);
  async function revoke() {
    if (!(await send({ type: "revoke" }))) return;
    linkSaved.value = false;
    toast("Your old link no longer works.");
    setShowing(true);
  }
  return (
    <Panel title="Your secret link">
      <p>
        It takes the place of a password. Save it, in case this browser forgets you. If somebody
        else has seen it, revoke it.
      </p>
      <div class="row even">
        <Button icon="link" onClick={() => setShowing(true)}>
          Save my link
        </Button>
        <ConfirmButton title="Revoke your link?" action="Revoke" onConfirm={revoke}>
          The old link stops working, and your other devices are signed out. This browser gets a new
          link, and keeps your games and ratings.
        </ConfirmButton>
      </div>
      {showing && <SecretLinkDialog title="Save your link" onClose={() => setShowing(false)} />}
    </Panel>
  );
}

async function erase() {
  if (!(await send({ type: "erase_me" }))) return;
  socket.discard();
  forgetPlayer();
  connection.value = "erased";
}

function ErasePanel() {
  return (
    <Panel title="Leave for good">
      <p>
        Your name is taken off every game, leaderboard and tournament on this server. Other players
        keep their replays.
      </p>
      <ConfirmButton title={`Erase ${isolated(chosenName())}?`} action="Erase me" onConfirm={erase}>
        This cannot be undone. You lose your games and ratings, and your place in any room or
        tournament. Download your games first, if you want them.
      </ConfirmButton>
    </Panel>
  );
}

export function Account() {
  return (
    <PageLayout title="My data" needsWelcome>
      <LinkPanel />
      <DownloadPanel />
      <ErasePanel />
    </PageLayout>
  );
}
