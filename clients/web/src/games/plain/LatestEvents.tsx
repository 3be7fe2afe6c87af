import type { Words } from "../../protocol";
import { AutoScroll } from "../../table/AutoScroll";
import { gameLog } from "../table";

interface Props {
  words: Words;
  most: number;
  /** Leaves out this event and those before it. */
  after?: number;
}

/** The last few events, each in full. Those that do not fit can be scrolled back to. */
export function LatestEvents({ words, most, after = -1 }: Props) {
  const lines = [...gameLog(words).entries()].filter(([, { at }]) => at > after).slice(-most);
  return (
    <div class="latest-events stack">
      <AutoScroll label="Latest events" live>
        {lines.map(([place, { text }]) => (
          <p key={place}>{text}</p>
        ))}
      </AutoScroll>
    </div>
  );
}
