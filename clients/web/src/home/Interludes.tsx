/** The short screens between the home page and a room. */
import type { ComponentChildren } from "preact";
import { leaveRoom } from "../net/actions";
import { connect, forgetRoom } from "../net/session";
import { closeReason, isRunning, token } from "../net/store";
import type { Room } from "../protocol";
import { goTo, wantedRoom } from "../route";
import { separateTab } from "../storage";
import { sentence } from "../text";
import { Button } from "../ui/Button";

const Logo = () => <img src="icon.svg" alt="" width="84" height="84" />;

export function Interlude({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="interlude">
      <Logo />
      <div class="panel stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

export function Waiting({ children }: { children: string }) {
  return (
    <main class="interlude">
      <Logo />
      <p role="status">
        <span class="spinner" /> {children}
      </p>
    </main>
  );
}

function becomeSecondPlayer() {
  // A copy of a separate tab is that same player, until it drops the token.
  if (separateTab.value) token.value = null;
  separateTab.value = true;
  location.reload();
}

export function Displaced() {
  return (
    <Interlude title="You are playing in another tab">
      <p>This browser is one player, and plays in one tab at a time. Your seat is safe.</p>
      {/* Reloading picks up what the other tab has saved. */}
      <Button look="primary" onClick={() => location.reload()}>
        Play here instead
      </Button>
      <Button onClick={becomeSecondPlayer}>Be a second player in this tab</Button>
    </Interlude>
  );
}

function startOver() {
  forgetRoom();
  goTo(null);
  connect();
}

export function Removed() {
  return (
    <Interlude title="You are out of the room">
      <p>{sentence(closeReason.value || "the room has closed")}</p>
      <Button look="primary" onClick={startOver}>
        Back to the hall
      </Button>
    </Interlude>
  );
}

/** The address names the home page or another room, but we still have a place in this one. */
export function Elsewhere({ room }: { room: Room }) {
  const next = wantedRoom.value;
  const playing = isRunning(room) && room.seat !== null;
  return (
    <Interlude title={`You are still in room ${room.code}`}>
      {playing && <p>If you leave, a bot plays for you until you join again.</p>}
      <Button look="primary" onClick={() => goTo(room.code)}>
        Back to the room
      </Button>
      <Button onClick={() => leaveRoom(next)}>{next ? `Leave it for ${next}` : "Leave it"}</Button>
    </Interlude>
  );
}
