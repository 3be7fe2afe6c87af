/** Screens that show only a message and a button or two. */
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { attempt, leaveRoom } from "../net/actions";
import { becomeSecondPlayer, noticeIfUnknown, startAsNewPlayer } from "../net/identity";
import { connect, forgetRoom } from "../net/session";
import { closeReason, room } from "../net/store";
import { displacedByTab } from "../net/token";
import { EarlierPlayersPanel } from "../player/EarlierPlayers";
import type { Room } from "../protocol";
import { leavingCosts } from "../room/LeaveDialog";
import { goTo, wantedRoom } from "../route";
import { sentence } from "../text";
import { Button } from "../ui/Button";

const Logo = () => <img src="icon.svg" alt="" width="84" height="84" />;

interface Props {
  title: string;
  children: ComponentChildren;
  /** This browser's player cannot get in, so any earlier ones are offered. */
  offersEarlierPlayers?: boolean;
}

export function MessageScreen({ title, children, offersEarlierPlayers }: Props) {
  return (
    <main class="message-screen stack">
      <Logo />
      <div class="panel stack">
        <h1>{title}</h1>
        {children}
      </div>
      {offersEarlierPlayers && <EarlierPlayersPanel />}
    </main>
  );
}

export function LoadingScreen({ children }: { children: string }) {
  return (
    <main class="message-screen stack">
      <Logo />
      <p role="status">
        <span class="spinner" /> {children}
      </p>
    </main>
  );
}

const CHECK_PLAYER_MS = 10_000;

export function DisplacedScreen() {
  // With no socket, nothing tells this tab that its player was erased or its link revoked.
  useEffect(() => {
    const check = () => document.hidden || noticeIfUnknown();
    const timer = setInterval(check, CHECK_PLAYER_MS);
    document.addEventListener("visibilitychange", check);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", check);
    };
  }, []);
  const byTab = displacedByTab();
  return (
    <MessageScreen title={`You are playing ${byTab ? "in another tab" : "on another device"}`}>
      <p>
        {byTab
          ? "This browser is one player, and plays in one tab at a time."
          : "Another device or browser has connected as you, and only one can play at a time."}
      </p>
      {/* Reloading picks up what the other tab has saved. */}
      <Button look="primary" onClick={() => location.reload()}>
        Play here instead
      </Button>
      <Button onClick={() => attempt(becomeSecondPlayer)}>Be a second player in this tab</Button>
    </MessageScreen>
  );
}

export function UnknownPlayerScreen() {
  return (
    <MessageScreen title="This server does not know you" offersEarlierPlayers>
      <p>
        This browser's player has been erased, or their link was revoked, or the server was reset.
        If you have a newer link, open it.
      </p>
      <Button look="primary" onClick={connect}>
        Try again
      </Button>
      <Button onClick={startAsNewPlayer}>Start as a new player</Button>
      <small>The old one is kept under My data, in case the server comes to know it again.</small>
    </MessageScreen>
  );
}

function startOver() {
  forgetRoom();
  goTo(null);
  connect();
}

export function RemovedScreen() {
  return (
    <MessageScreen title={room.value ? "You are out of the room" : "You have been disconnected"}>
      <p>{sentence(closeReason.value || "the room has closed")}</p>
      <Button look="primary" onClick={startOver}>
        Back to the hall
      </Button>
    </MessageScreen>
  );
}

export function ErasedScreen() {
  // Reloading drops what is still in memory.
  const startAfresh = () => location.replace(location.pathname);
  return (
    <MessageScreen title="You have been erased">
      <p>Your name is gone from this server, and this browser has forgotten you.</p>
      <Button onClick={startAfresh}>Start as a new player</Button>
    </MessageScreen>
  );
}

/** The address names the home page or another room, but we still have a place in this one. */
export function StillInRoomScreen({ room }: { room: Room }) {
  const next = wantedRoom.value;
  const cost = leavingCosts(room);
  return (
    <MessageScreen title={`You are still in room ${room.code}`}>
      {cost && (
        <p>
          <b>If you leave:</b> {cost}
        </p>
      )}
      <Button look="primary" onClick={() => goTo(room.code)}>
        Back to the room
      </Button>
      <Button onClick={() => leaveRoom(next)}>{next ? `Leave it for ${next}` : "Leave it"}</Button>
    </MessageScreen>
  );
}
