import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { capital, classes } from "../text";
import { useTimeout } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import "./secret.css";

interface Props {
  /** What the button offers to show. */
  what?: "role" | "secret";
  /** The card's heading, which takes the place of the first line. */
  role?: string;
  /** The server's words for this seat. */
  lines: string[];
  /** The button stands out until the card is opened, and again whenever this changes. */
  news?: number;
  onSeen: (() => void) | undefined;
  picture?: ComponentChildren;
  children?: ComponentChildren;
}

const LONGEST_LOOK_MS = 15_000;
const SHORTEST_PRESS_MS = 20;

/** Android's screen reader sends a press before its click, but one with no force or length. */
const wasHeld = (press: PointerEvent, click: MouseEvent) =>
  press.pressure > 0 || click.timeStamp - press.timeStamp >= SHORTEST_PRESS_MS;

/** Shows the player's role while a button is held, on a card that looks alike for every role. */
export function HiddenRole(props: Props) {
  const { what = "role", role, lines, news = 0, onSeen, picture, children } = props;
  const [shown, setShown] = useState(false);
  const hide = () => setShown(false);
  useTimeout(shown && hide, LONGEST_LOOK_MS);
  // Only when the card closes, so that no clock starts while it is being read.
  useLayoutEffect(() => (shown ? onSeen : undefined), [shown]);
  const lastSeen = useRef<number | null>(null);
  if (shown) lastSeen.current = news;
  const press = useRef<{ event: PointerEvent; shownBefore: boolean } | null>(null);

  function onPress(event: PointerEvent) {
    press.current = { event, shownBefore: shown };
    setShown(true);
  }

  // A keyboard or a screen reader cannot hold, so its click toggles.
  function onClick(click: MouseEvent) {
    const { event, shownBefore = shown } = press.current ?? {};
    press.current = null;
    if (!event || click.detail === 0 || !wasHeld(event, click)) setShown(!shownBefore);
  }

  return (
    <div class="secret">
      <button
        type="button"
        class={classes("button", lastSeen.current !== news && "unseen")}
        aria-expanded={shown}
        onPointerDown={onPress}
        onPointerUp={hide}
        onPointerLeave={hide}
        onPointerCancel={hide}
        onBlur={hide}
        onContextMenu={(event) => event.preventDefault()}
        onClick={onClick}
      >
        <Icon name="eye" /> Hold to see your {what}
      </button>
      <div aria-live="polite">
        {shown && (
          <section class="role-card stack" aria-label={`Your ${what}`}>
            <small>{role ? "You are" : "For your eyes only"}</small>
            {role && (
              <h2 class="row">
                {picture}
                {capital(role)}
              </h2>
            )}
            {lines.slice(role ? 1 : 0).map((line) => (
              <p key={line}>{line}</p>
            ))}
            {children}
          </section>
        )}
      </div>
    </div>
  );
}
