import { LayoutBoard } from "../layout/LayoutBoard";
import type { TableProps } from "../table";
import { PlainBoard } from "./PlainBoard";
import "./plain.css";

/** Draws a state's layout if it has one, and else its words. */
export function AnyBoard(props: TableProps) {
  const { layout } = props.words;
  return layout ? <LayoutBoard {...props} layout={layout} /> : <PlainBoard {...props} />;
}
