import { useState } from "preact/hooks";
import { chosenName } from "../net/naming";
import { identityHash } from "../route";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { QrCode, useLink } from "../ui/links";

function SecretLink({ token }: { token: string }) {
  const { href, copy, field } = useLink(
    identityHash({ token, name: chosenName() }),
    "Your secret link",
  );
  return (
    <div class="stack carry">
      <QrCode text={href} label="QR code of your secret link" />
      <Button icon="link" onClick={copy}>
        Copy link
      </Button>
      {field}
    </div>
  );
}

/** The link that makes another device this player. It stays hidden until the warning is read. */
export function Carry({ token, onClose }: { token: string; onClose(): void }) {
  const [shown, setShown] = useState(false);
  return (
    <Dialog title="Use another device" onClose={onClose}>
      <p>Open your link on another device to have your games and ratings there too.</p>
      <p class="note">
        <b>Keep it secret.</b> Anyone who has the link or sees its code can play as you, and it
        cannot be taken back.
      </p>
      {shown ? (
        <SecretLink token={token} />
      ) : (
        <Button look="primary" icon="eye" onClick={() => setShown(true)}>
          Show my link
        </Button>
      )}
    </Dialog>
  );
}
