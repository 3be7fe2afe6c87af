import type { ShownLayout, ShownReveal } from "../../protocol";
import { type Scene, type TableProps, withNames } from "../table";
import "./pieces.css";

export interface LayoutProps extends TableProps {
  layout: ShownLayout;
}

/** Returns a layout as it is drawn: with the names put in, and no reveal before its event. */
export function asDrawn(layout: ShownLayout, { players, history }: Scene): ShownLayout {
  const due = layout.reveal && layout.reveal.at < history.length;
  return JSON.parse(
    JSON.stringify({ ...layout, reveal: due ? layout.reveal : null }),
    (_, value) => (typeof value === "string" ? withNames(value, players) : value),
  );
}

/** Whether the table has moved on since its reveal. At the end of a game it has not. */
export const isEarlier = ({ at }: ShownReveal, { words, state }: Scene) =>
  !state.outcome && words.events.slice(at + 1).some(Boolean);
