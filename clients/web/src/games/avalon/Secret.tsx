import { useEffect, useState } from "preact/hooks";
import type { AvalonPrivate } from "../../protocol";
import { capital } from "../../text";
import type { Rules } from "../../types";
import { Icon } from "../../ui/Icon";
import { nameAt, type Player } from "../table";
import { namesOf } from "./record";
import { isEvil, ROLES } from "./roles";

const LONGEST_LOOK_MS = 15_000;

interface Props {
  secrets: AvalonPrivate;
  players: Player[];
  rules: Rules;
}

function knowledge({ secrets: { role, sees, inspected }, players, rules }: Props) {
  const names = namesOf(players, sees);
  const hasMorgana = (rules.roles as string[]).includes("morgana");
  const seen = role === "percival" ? (hasMorgana ? "Merlin or Morgana" : "Merlin") : "Evil";
  return [
    sees.length ? `${isEvil(role) ? "With you" : seen}: ${names}.` : "You are shown nobody.",
    ...inspected.map(
      ({ seat, evil }) => `The Lady: ${nameAt(players, seat)} is ${evil ? "evil" : "good"}.`,
    ),
    ...(role === rules.shooter ? ["The shot at Merlin is yours."] : []),
  ];
}

/** The role, on a card of one size and colour for everyone, and only while it is asked for. */
export function Secret(props: Props) {
  const [shown, setShown] = useState(false);
  const hide = () => setShown(false);
  useEffect(() => {
    if (!shown) return;
    const timer = setTimeout(() => setShown(false), LONGEST_LOOK_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  const { role } = props.secrets;
  return (
    <div class="secret">
      <button
        type="button"
        class="button"
        aria-expanded={shown}
        onPointerDown={() => setShown(true)}
        onPointerUp={hide}
        onPointerLeave={hide}
        onPointerCancel={hide}
        onBlur={hide}
        onContextMenu={(event) => event.preventDefault()}
        // A keyboard or a screen reader cannot hold, so its click toggles.
        onClick={(event) => event.detail === 0 && setShown(!shown)}
      >
        <Icon name="eye" /> Hold to see your role
      </button>
      <div aria-live="polite">
        {shown && (
          <section class="role-card" aria-label="Your role">
            <small>You are</small>
            <h2>{capital(role)}</h2>
            <p>{ROLES[role]}</p>
            {knowledge(props).map((line) => (
              <strong key={line}>{line}</strong>
            ))}
          </section>
        )}
      </div>
    </div>
  );
}
