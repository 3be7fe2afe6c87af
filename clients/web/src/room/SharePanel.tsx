import { screenHash } from "../route";
import { capital } from "../text";
import { Icon } from "../ui/Icon";
import { QrCode, useLink } from "../ui/links";

interface Props {
  what: "room" | "tournament";
  code: string;
  hash: string;
}

export function SharePanel({ what, code, hash }: Props) {
  const { href, buttons, field } = useLink(hash, `Link to this ${what}`);
  return (
    <>
      <div class="share row">
        <QrCode text={href} label={`QR code of the ${what}'s link`} />
        <div class="stack grow">
          <p>
            <small>{capital(what)} code</small>
            <b class="code">{code}</b>
          </p>
          {buttons}
        </div>
      </div>
      {field}
      {what === "room" && (
        <a class="button quiet" href={screenHash(code)} target="_blank" rel="noopener">
          <Icon name="screen" /> Show on a big screen
        </a>
      )}
    </>
  );
}
