import { useState } from "preact/hooks";
import { welcome } from "../net/store";
import { Carry } from "../player/Carry";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";

export function Shortcuts() {
  const [carrying, setCarrying] = useState(false);
  const token = welcome.value?.token;
  return (
    <>
      <nav class="row even shortcuts" aria-label="Your games and ratings">
        <a class="button" href="#/games">
          <Icon name="clock" /> My games
        </a>
        <a class="button" href="#/leaderboard">
          <Icon name="crown" /> Leaderboard
        </a>
        <Button
          icon="link"
          refusal={!token && "Not connected yet."}
          onClick={() => setCarrying(true)}
        >
          Use another device
        </Button>
        <a class="button" href="#/account">
          <Icon name="shield" /> My data
        </a>
      </nav>
      {carrying && <Carry title="Use another device" onClose={() => setCarrying(false)} />}
    </>
  );
}
