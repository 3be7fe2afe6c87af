/** What a player can do about their own identity and data. */
import { useState } from "preact/hooks";
import { PageLayout } from "../home/PageLayout";
import { attempt, send } from "../net/actions";
import { chosenName } from "../net/playerName";
import { socket } from "../net/session";
import { connection, records, welcome } from "../net/store";
import { forgetPlayer, proposeToken } from "../net/token";
import { EarlierPlayersPanel } from "../player/EarlierPlayers";
import { linkSaved } from "../player/SaveLinkPrompt";
import { SecretLinkDialog } from "../player/SecretLinkDialog";
import { counted, isolated } from "../text";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Dialog";
import { saveFile } from "../ui/downloads";
import { Panel } from "../ui/Panel";
import { toast } from "../ui/Toasts";

async function downloadGames() {
  const lines: string[] = [];
  let after: string | null = null;
  do {
    await socket.ask({ type: "download_games", after });
    lines.push(...records.value.lines);
    after = records.value.next;
  } while (after);
  if (!lines.length) return toast("You have not finished a game yet.");
  const text = lines.map((line) => `${line}\n`);
  saveFile("playhall-games.jsonl", new Blob(text, { type: "application/jsonl" }));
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
    const token = welcome.value && proposeToken(welcome.value.player);
    linkSaved.value = false; // even with no answer, the link may have changed
    if (!(await send({ type: "revoke", token }))) return;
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
  await forgetPlayer();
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
      <EarlierPlayersPanel />
      <DownloadPanel />
      <ErasePanel />
    </PageLayout>
  );
}
