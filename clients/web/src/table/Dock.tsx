/** The talk and the log, with the table beside or above them. */
import { signal } from "@preact/signals";
import { room } from "../net/store";
import { scene } from "../room/scene";
import { stored } from "../storage";
import { board } from "../talk/board";
import { ChatLines } from "../talk/ChatLines";
import { ChatPane } from "../talk/ChatPane";
import { ClaimBoard } from "../talk/ClaimBoard";
import { forgetChannel } from "../talk/channels";
import { claimTypes } from "../talk/claims";
import { lines } from "../talk/lines";
import { draft } from "../talk/sending";
import { capital, classes } from "../text";
import { IconButton } from "../ui/Icon";
import { wide } from "../ui/media";
import { Panel } from "../ui/Panel";
import { Log } from "./Log";
import { useSpareHeight } from "./useSpareHeight";

type Tab = "chat" | "claims" | "log";

/** The dock's open tab. On a wide screen they are all in view. */
export const docked = signal<Tab | null>(null);

/** Whether the open dock takes most of the screen, in a game that is played by talking. */
const tall = stored("tallDock", true);

const PREVIEW_LINES = 8;

export function closeDock() {
  docked.value = null;
  if (!draft.value) forgetChannel(); // a half-written whisper stays one
}

export function toggleDock(tab: Tab) {
  if (docked.value === tab) closeDock();
  else docked.value = tab;
}

/** The last lines said, while the dock is closed. The CSS decides how many are in view. */
function ChatPreview({ atTable }: { atTable: boolean }) {
  const recent = lines.value.filter((line) => line.chat).slice(-PREVIEW_LINES);
  const playing = atTable ? scene.value : null;
  // A result needs the whole screen for its buttons.
  const isOver = atTable && room.value?.status === "finished" && !playing?.behind;
  const strip = useSpareHeight<HTMLButtonElement>();
  if (!recent.length || isOver) return null;
  return (
    <button
      type="button"
      ref={strip}
      class="chat-preview stack"
      data-game={playing?.state.game}
      style={{ "--seats": playing?.players.length }}
      aria-live="polite"
      onClick={() => toggleDock("chat")}
    >
      <ChatLines lines={recent} scene={scene.value} gameId={room.value?.game_id} />
    </button>
  );
}

function Pane({ tab }: { tab: Tab }) {
  if (tab === "chat") return <ChatPane />;
  if (tab === "log") return <Log />;
  return <ClaimBoard claims={board.value} players={scene.value?.players ?? []} />;
}

export function Dock({ atTable }: { atTable: boolean }) {
  const ofGame: Tab[] = claimTypes.value.length ? ["claims", "log"] : ["log"];
  const tabs: Tab[] = atTable ? ["chat", ...ofGame] : ["chat"];
  if (wide.value) {
    return (
      <aside class="sidebar stack">
        {[...tabs].reverse().map((tab) => (
          <Panel key={tab} title={capital(tab)}>
            <Pane tab={tab} />
          </Panel>
        ))}
      </aside>
    );
  }
  if (!docked.value) return <ChatPreview atTable={atTable} />;
  const open = tabs.includes(docked.value) ? docked.value : "chat";
  const resizable = atTable && claimTypes.value.length > 0;
  return (
    <aside class={classes("dock", resizable && tall.value && "tall")} aria-label="Beside the table">
      <div class="tabs" role="tablist">
        {tabs.map((tab) => (
          <button
            key={tab}
            type="button"
            role="tab"
            aria-selected={tab === open}
            onClick={() => (docked.value = tab)}
          >
            {capital(tab)}
          </button>
        ))}
      </div>
      {resizable && (
        <button type="button" class="resize" onClick={() => (tall.value = !tall.value)}>
          {tall.value ? "Show table" : "Enlarge"}
        </button>
      )}
      <IconButton icon="cross" label="Close" onClick={closeDock} />
      <div class="pane stack tight" role="tabpanel" aria-label={capital(open)}>
        <Pane tab={open} />
      </div>
    </aside>
  );
}
