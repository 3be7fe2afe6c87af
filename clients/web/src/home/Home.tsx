import { useState } from "preact/hooks";
import { GAMES } from "../games/catalogue";
import { createRoom, joinRoom } from "../net/actions";
import { welcome } from "../net/store";
import { LEVELS } from "../setup/offers";
import { SetupDialog } from "../setup/SetupDialog";
import { newSetup } from "../setup/setup";
import { capital } from "../text";
import { Button } from "../ui/Button";
import { Form, Pills } from "../ui/fields";
import { Panel } from "../ui/Panel";
import { GameTile, level } from "./GameTile";
import { NameField } from "./NameField";
import { PublicRooms } from "./PublicRooms";

function WithFriends() {
  const [creating, setCreating] = useState(false);
  const [code, setCode] = useState("");
  return (
    <Panel title="Play with friends">
      <Button icon="plus" disabled={!welcome.value} onClick={() => setCreating(true)}>
        Create a room
      </Button>
      <Form class="row" onSubmit={() => joinRoom(code)}>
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
      {creating && (
        <SetupDialog
          title="Create a room"
          action="Create"
          initial={{ ...newSetup("whot"), public: false, bot_chat: false, watch: false }}
          onSubmit={createRoom}
          onClose={() => setCreating(false)}
        />
      )}
    </Panel>
  );
}

export function Home() {
  return (
    <main class="home">
      <header class="masthead">
        <div>
          <h1>
            <img src="icon.svg" alt="" width="36" height="36" /> Playhall
          </h1>
          <p>Pull up a chair. No account needed.</p>
        </div>
        <NameField />
      </header>
      <section class="stack" aria-label="Play now against bots">
        <div class="section-head">
          <h2>Play now against bots</h2>
          <Pills
            label="Level"
            choices={LEVELS.map((choice) => [choice, capital(choice)] as const)}
            value={level.value}
            onChange={(choice) => {
              level.value = choice;
            }}
          />
        </div>
        <ul class="tiles">
          {Object.keys(GAMES).map((game) => (
            <GameTile key={game} game={game} />
          ))}
        </ul>
      </section>
      <div class="columns">
        <WithFriends />
        <PublicRooms />
      </div>
    </main>
  );
}
