import { roomHash } from "../route";
import { Button } from "../ui/Button";
import { QrCode, useLink } from "../ui/links";

export function Share({ code }: { code: string }) {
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
    </>
  );
}
