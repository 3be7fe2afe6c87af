import { useState } from "preact/hooks";
import { createRoom, joinRoom } from "../net/actions";
import { name } from "../net/store";
import type { GameOffer } from "../protocol";
import { goTo } from "../route";
import { SetupDialog } from "../setup/SetupDialog";
import { gameOffers, newSetup } from "../setup/setup";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { NameField } from "./NameField";

/** Among people a name matters, so whoever has none is asked first. */
export function enterAmongPeople(code: string, watch = false) {
  if (name.value.trim()) joinRoom(code, watch);
  else goTo(code.replace(/\W/g, "").toUpperCase());
}

function CreateDialog({ offer, onClose }: { offer: GameOffer; onClose(): void }) {
  const [nameless] = useState(!name.peek().trim());
  return (
    <SetupDialog
      title="Create a room"
      action="Create"
      initial={{ ...newSetup(offer), public: false, bot_chat: false, watch: false }}
      onSubmit={createRoom}
      onClose={onClose}
    >
      {nameless && <NameField />}
    </SetupDialog>
  );
}

export function WithFriends() {
  const [creating, setCreating] = useState(false);
  const [code, setCode] = useState("");
  const [firstGame] = gameOffers();
  return (
    <section class="row friends" aria-label="Play with friends">
      <Button disabled={!firstGame} onClick={() => setCreating(true)}>
        Create a room
      </Button>
      <Form class="row grow" onSubmit={() => enterAmongPeople(code)}>
        <input
          type="text"
          class="code-input"
          aria-label="Room code"
          placeholder="Room code"
          required
          maxLength={16}
          autocapitalize="characters"
          autocomplete="off"
          spellcheck={false}
          value={code}
          onInput={(event) => setCode(event.currentTarget.value)}
        />
        <Button>Join</Button>
      </Form>
      {creating && firstGame && (
        <CreateDialog offer={firstGame} onClose={() => setCreating(false)} />
      )}
    </section>
  );
}
