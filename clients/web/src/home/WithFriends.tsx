import { useState } from "preact/hooks";
import { createRoom, joinRoom } from "../net/actions";
import { hasName } from "../net/playerName";
import type { GameOffer } from "../protocol";
import { goTo, hashIn, roomIn } from "../route";
import { roomSwitches } from "../setup/RoomSwitches";
import { SetupDialog } from "../setup/SetupDialog";
import { gameOffers, newSetup, type Setup } from "../setup/setup";
import { Button } from "../ui/Button";
import { DialogButton } from "../ui/Dialog";
import { Form } from "../ui/fields";
import { toast } from "../ui/Toasts";
import { NameFieldIfNameless } from "./NameField";

/** Joins a room, or first shows its invitation if the player has yet to give a name. */
export function joinOnceNamed(code: string, watch = false) {
  if (hasName()) joinRoom(code, watch);
  else goTo(code);
}

function openTyped(typed: string) {
  const hash = hashIn(typed);
  if (!hash)
    return toast("That is not a room's code, a tournament's, or a link to this page.", "error");
  const code = roomIn(hash);
  if (code) joinOnceNamed(code);
  else location.hash = hash;
}

function CreateDialog({ offer, onClose }: { offer: GameOffer; onClose(): void }) {
  return (
    <SetupDialog<Setup>
      title="Create a room"
      action="Create"
      initial={{ ...newSetup(offer), public: false, bot_chat: true, watch: false }}
      onSubmit={createRoom}
      onClose={onClose}
      above={() => <NameFieldIfNameless />}
      below={roomSwitches}
    />
  );
}

/** The box for a code or a link. */
export function CodeForm() {
  const [code, setCode] = useState("");
  return (
    <Form class="row grow tight" onSubmit={() => openTyped(code)}>
      <input
        type="text"
        class="code-input"
        aria-label="Room code or link"
        placeholder="Code/link"
        required
        autocapitalize="characters"
        autocomplete="off"
        spellcheck={false}
        value={code}
        onInput={(event) => setCode(event.currentTarget.value)}
      />
      <Button>Join</Button>
    </Form>
  );
}

export function WithFriends() {
  const [firstGame] = gameOffers();
  const form = (close: () => void) =>
    firstGame && <CreateDialog offer={firstGame} onClose={close} />;
  return (
    <section class="row friends" aria-label="Play with friends">
      <DialogButton refusal={!firstGame && "Not connected yet."} dialog={form}>
        Create a room
      </DialogButton>
      <CodeForm />
    </section>
  );
}
