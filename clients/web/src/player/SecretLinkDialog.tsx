import { useState } from "preact/hooks";
import { chosenName } from "../net/playerName";
import { token } from "../net/token";
import { identityHash } from "../route";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { QrCode, useLink } from "../ui/links";

function SecretLink() {
  const identity = { token: token.value ?? "", name: chosenName() };
  const { href, buttons, field } = useLink(identityHash(identity), "Your secret link");
  return (
    <div class="stack secret-link">
      <QrCode text={href} label="QR code of your secret link" />
      <div class="row even">{buttons}</div>
      {field}
    </div>
  );
}

interface Props {
  title: string;
  onShown?(): void;
  onClose(): void;
}

/** The link that makes any browser this player. It stays hidden until the warning is read. */
export function SecretLinkDialog({ title, onShown, onClose }: Props) {
  const [shown, setShown] = useState(false);
  const show = () => {
    setShown(true);
    onShown?.();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>
        Open your link on any device to have your games and ratings there. Keep a copy in your
        notes, in case this browser forgets you.
      </p>
      <p class="note">
        <b>Keep it secret.</b> Anyone who has the link or sees its code can play as you, until you
        revoke it under My data.
      </p>
      {shown ? (
        <SecretLink />
      ) : (
        <Button look="primary" icon="eye" onClick={show}>
          Show my link
        </Button>
      )}
    </Dialog>
  );
}
