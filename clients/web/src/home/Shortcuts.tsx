import { useState } from "preact/hooks";
import { welcome } from "../net/store";
import { SecretLinkDialog } from "../player/SecretLinkDialog";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";

export function Shortcuts() {
  const [showingLink, setShowingLink] = useState(false);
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
          onClick={() => setShowingLink(true)}
        >
          Use another device
        </Button>
        <a class="button" href="#/account">
          <Icon name="shield" /> My data
        </a>
      </nav>
      {showingLink && (
        <SecretLinkDialog title="Use another device" onClose={() => setShowingLink(false)} />
      )}
    </>
  );
}
