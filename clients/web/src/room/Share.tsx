import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { welcome } from "../net/store";
import { roomHash } from "../route";
import { Button } from "../ui/Button";
import { toast } from "../ui/Toasts";

const isLoopback = (url: URL) => /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(url.hostname);

/** This page's own address, unless that works on this machine only and the server knows better. */
function addressOf(code: string) {
  const own = new URL(location.pathname, location.origin);
  const known = welcome.value?.url;
  return new URL(roomHash(code), isLoopback(own) && known ? known.replace(/\/?$/, "/") : own);
}

function QrCode({ text }: { text: string }) {
  const { size, squares } = useMemo(() => {
    const { size, data } = encode(text, { border: 3 });
    const squares = data.flatMap((row, y) =>
      row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
    );
    return { size, squares: squares.join("") };
  }, [text]);
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="QR code of the room's link"
    >
      <path d={squares} />
    </svg>
  );
}

export function Share({ code }: { code: string }) {
  const address = addressOf(code);
  const field = useRef<HTMLInputElement>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(address.href);
    } catch {
      // A plain-HTTP page has no clipboard API.
      field.current?.select();
      if (!document.execCommand("copy"))
        return toast("The link is selected, ready for you to copy.");
    }
    toast("The link is copied.");
  }
  return (
    <>
      <div class="share">
        <QrCode text={address.href} />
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
            <Button onClick={() => navigator.share({ url: address.href }).catch(() => {})}>
              Share
            </Button>
          )}
        </div>
      </div>
      <input
        ref={field}
        type="text"
        class="address"
        aria-label="Link to this room"
        readOnly
        value={address.href}
      />
      {isLoopback(address) && (
        <small>
          This link works on this computer only. For phones, start the server with{" "}
          <code>--lan</code>.
        </small>
      )}
    </>
  );
}
