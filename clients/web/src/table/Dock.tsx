/** The talk and the log, beside the table and never over it. */
import { signal } from "@preact/signals";
import type { Room } from "../protocol";
import { Chat } from "../talk/Chat";
import { Line } from "../talk/Line";
import { lines } from "../talk/lines";
import { capital } from "../text";
import { IconButton } from "../ui/Icon";
import { wide } from "../ui/media";
import { Panel } from "../ui/Panel";
import { Log } from "./Log";

export type Tab = "chat" | "log";

/** The dock's open tab. On a wide screen chat and the log are always in view. */
export const docked = signal<Tab | null>(null);

const PEEKED_LINES = 2;

export function toggleDock(tab: Tab) {
  docked.value = docked.value === tab ? null : tab;
}

export function closeDock() {
  docked.value = null;
}

/** The last lines said, while the dock is closed. */
function Peek() {
  const recent = lines.value.filter((line) => line.chat).slice(-PEEKED_LINES);
  if (!recent.length) return null;
  return (
    <button type="button" class="peek" aria-live="polite" onClick={() => toggleDock("chat")}>
      {recent.map((line) => (
        <Line key={line.id} line={line} />
      ))}
    </button>
  );
}

export function Dock({ room, atTable }: { room: Room; atTable: boolean }) {
  const tabs: Tab[] = atTable ? ["chat", "log"] : ["chat"];
  if (wide.value) {
    return (
      <aside class="side">
        {atTable && (
          <Panel title="Log">
            <Log />
          </Panel>
        )}
        <Panel title="Chat">
          <Chat room={room} />
        </Panel>
      </aside>
    );
  }
  if (!docked.value) return <Peek />;
  const open = tabs.includes(docked.value) ? docked.value : "chat";
  return (
    <aside class="dock" aria-label="Beside the table">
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
      <IconButton icon="cross" label="Close" onClick={closeDock} />
      <div class="pane" role="tabpanel" aria-label={capital(open)}>
        {open === "chat" && <Chat room={room} />}
        {open === "log" && <Log />}
      </div>
    </aside>
  );
}
