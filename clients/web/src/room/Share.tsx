import { send } from "../net/actions";
import { isHost } from "../net/store";
import type { Room } from "../protocol";
import { roomHash } from "../route";
import { Button } from "../ui/Button";
import { AskingSwitch } from "../ui/fields";
import { QrCode, useLink } from "../ui/links";

export function Share({ room: { code, locked = false } }: { room: Room }) {
  const { href, copy, field } = useLink(roomHash(code), "Link to this room");
  return (
    <>
      <div class="share">
        <QrCode text={href} label="QR code of the room's link" />
        <div class="stack grow">
          <p>
            <small>Room code</small>
            <b class="code">{code}</b>
          </p>
          <Button icon="link" onClick={copy}>
            Copy link
          </Button>
          {"share" in navigator && (
            // It rejects when the person changes their mind.
            <Button onClick={() => navigator.share({ url: href }).catch(() => {})}>Share</Button>
          )}
        </div>
      </div>
      {field}
      {isHost.value && (
        <AskingSwitch
          label="Lock the room"
          about="Nobody new can come in, even with the link."
          value={locked}
          ask={(on) => send({ type: "lock", on })}
        />
      )}
      {locked && !isHost.value && <p class="note">The host has locked the room to newcomers.</p>}
    </>
  );
}
