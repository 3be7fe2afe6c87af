import { welcome } from "../net/store";
import { SecretLinkDialog } from "../player/SecretLinkDialog";
import { DialogButton } from "../ui/Dialog";
import { Icon } from "../ui/Icon";

export function Shortcuts() {
  return (
    <nav class="row even shortcuts" aria-label="Your games and ratings">
      <a class="button" href="#/games">
        <Icon name="clock" /> My games
      </a>
      <a class="button" href="#/leaderboard">
        <Icon name="crown" /> Leaderboard
      </a>
      <DialogButton
        icon="link"
        refusal={!welcome.value && "Not connected yet."}
        dialog={(close) => <SecretLinkDialog title="Use another device" onClose={close} />}
      >
        Use another device
      </DialogButton>
      <a class="button" href="#/account">
        <Icon name="shield" /> My data
      </a>
    </nav>
  );
}
