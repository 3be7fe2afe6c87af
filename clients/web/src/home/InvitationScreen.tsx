import { entering, joinRoom } from "../net/actions";
import { fetchJson, NotFound, useLoaded } from "../net/api";
import { isRunning } from "../net/store";
import type { Invitation as Details } from "../protocol";
import { counted, isolated } from "../text";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { ReturnLinks } from "./Club";
import { MessageScreen } from "./MessageScreens";
import { NameField } from "./NameField";
import { CodeForm } from "./WithFriends";

function headline({ host, title }: Details) {
  return host ? `${isolated(host)} invites you to ${title}` : `Come and play ${title}`;
}

function seatingNote(room: Details) {
  if (room.locked) return "The host has locked it to newcomers.";
  if (isRunning(room)) {
    return "A game is on. If it still has a seat of yours, you get it back. Otherwise you can watch.";
  }
  if (!room.free && room.bot_seats) return "A bot will give you its seat.";
  return room.free ? `${counted(room.free, "seat")} free.` : "Every seat is taken. You can watch.";
}

/** The screen that a room's link opens. */
export function InvitationScreen({ code }: { code: string }) {
  const { value: room, error } = useLoaded(() => fetchJson<Details>(`api/rooms/${code}`));
  if (error instanceof NotFound) {
    return (
      <MessageScreen title={`There is no room ${code}`}>
        <p>Check the code, or ask for a new link. A room closes when everyone has left it.</p>
        <CodeForm />
        <ReturnLinks />
        <a class="button primary" href="#/">
          On to the hall
        </a>
      </MessageScreen>
    );
  }
  return (
    <MessageScreen title={room ? headline(room) : "Come and play"}>
      <p class="muted">
        Room {code}. {room && seatingNote(room)}
      </p>
      <Form class="stack" onSubmit={() => joinRoom(code)}>
        <NameField required />
        <Button look="primary" disabled={entering.value}>
          Join
        </Button>
      </Form>
      <div class="row even">
        <Button look="quiet" icon="eye" onClick={() => joinRoom(code, true)}>
          Just watch
        </Button>
        <a class="button quiet" href="#/">
          Other games
        </a>
      </div>
    </MessageScreen>
  );
}
