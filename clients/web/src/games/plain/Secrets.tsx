import { Icon } from "../../ui/Icon";
import { HiddenRole } from "../HiddenRole";
import type { Scene } from "../table";
import { Scroller } from "./Scroller";

/** Whether there is a game in play for a neighbour's glance to spoil. */
export const mustHide = ({ state, replayed }: Scene) =>
  state.seat !== null && !state.outcome && !replayed;

interface Props {
  lines: string[];
  hidden: boolean;
  /** The game has secret roles. */
  roles: boolean;
  onSeen?(): void;
}

/** A seat's secrets in words. Hidden ones show only while a button is held. */
export function Secrets({ lines, hidden, roles, onSeen }: Props) {
  if (hidden) return <HiddenRole what={roles ? "role" : "secret"} lines={lines} onSeen={onSeen} />;
  if (!lines.length) return null;
  return (
    <section class="plain-secrets row" aria-label="Your secrets">
      <Icon name="eye" />
      <Scroller>
        {lines.map((line, at) => (
          <p key={at}>{line}</p>
        ))}
      </Scroller>
    </section>
  );
}
