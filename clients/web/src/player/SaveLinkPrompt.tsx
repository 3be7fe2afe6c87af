/** After seven days without a visit, Safari keeps a player's token only in the server's cookie. */
import { useState } from "preact/hooks";
import { onMessage } from "../net/session";
import { playerScope, stored } from "../storage";
import { Button } from "../ui/Button";
import { SecretLinkDialog } from "./SecretLinkDialog";

// Every browser on an iPhone is Safari underneath. The others that claim WebKit also claim Chrome.
const IS_SAFARI = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);

/** Whether the player has seen their link, or has declined to. */
export const linkSaved = stored("link-saved", false, playerScope);
const hasPlayed = stored("has-played", false, playerScope);

onMessage((message) => {
  if (message.type === "state" && message.result && message.seat !== null) hasPlayed.value = true;
});

const answered = () => {
  linkSaved.value = true;
};

/** Asks a Safari user, once, to save their link after their first game. */
export function SaveLinkPrompt() {
  const [saving, setSaving] = useState(false);
  if (saving) {
    return (
      <SecretLinkDialog
        title="Save your link"
        onShown={answered}
        onClose={() => setSaving(false)}
      />
    );
  }
  if (!IS_SAFARI || !hasPlayed.value || linkSaved.value) return null;
  return (
    <section class="panel stack" aria-label="Keep your games">
      <p>
        <b>Keep your games.</b> This browser forgets you if its cookies are cleared. Your secret
        link brings back your games and ratings.
      </p>
      <div class="row even">
        <Button look="primary" onClick={() => setSaving(true)}>
          Save my link
        </Button>
        <Button onClick={answered}>No thanks</Button>
      </div>
    </section>
  );
}
