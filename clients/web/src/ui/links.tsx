/** Shares a link to this page: as text, as a QR code or through the browser. */
import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { welcome } from "../net/store";
import { Button } from "./Button";
import { toast } from "./Toasts";

export const isLoopback = (url: URL) =>
  /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(url.hostname);

/** This page's own address, unless that works on this machine only and the server knows better. */
export function addressOf(hash: string, known = welcome.value?.url) {
  const own = new URL(location.pathname, location.origin);
  return new URL(hash, isLoopback(own) && known ? known.replace(/\/?$/, "/") : own);
}

export function QrCode({ text, label }: { text: string; label: string }) {
  const { size, squares } = useMemo(() => {
    const { size, data } = encode(text, { border: 3 });
    const squares = data.flatMap((row, y) =>
      row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
    );
    return { size, squares: squares.join("") };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <path d={squares} />
    </svg>
  );
}

/** Returns the controls that share a link. `copy` and `buttons` need `field` on the page. */
export function useLink(hash: string, label: string) {
  const address = addressOf(hash);
  const input = useRef<HTMLInputElement>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(address.href);
    } catch {
      // A plain-HTTP page has no clipboard API.
      input.current?.select();
      if (!document.execCommand("copy"))
        return toast("The link is selected, ready for you to copy.");
    }
    toast("The link is copied.");
  }
  const field = (
    <>
      <input
        ref={input}
        type="text"
        class="address"
        aria-label={label}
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
  // It rejects when the person changes their mind.
  const share = () => navigator.share({ url: address.href }).catch(() => {});
  const buttons = (
    <>
      <Button icon="link" onClick={copy}>
        Copy link
      </Button>
      {"share" in navigator && <Button onClick={share}>Share</Button>}
    </>
  );
  return { href: address.href, copy, buttons, field };
}
