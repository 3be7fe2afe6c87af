/** A big moment, which takes the table's place for as long as its event is shown. */
import { useState } from "preact/hooks";
import type { Scene } from "../games/table";
import { shown } from "../table/pace";
import { classes } from "../text";
import { useTimeout } from "../ui/hooks";
import { screenOf } from "./registry";
import type { Moment } from "./view";

/** Returns the moment of the event on screen, until that event's time is up. */
export function useMoment(now: Scene | null) {
  const step = shown.value;
  const [past, setPast] = useState<object>();
  const event = now?.history[now.history.length - 1];
  const fresh = !!step?.ms && event !== past;
  useTimeout(fresh && (() => setPast(event)), step?.ms ?? 0, event);
  return now && fresh ? screenOf(now.state.game).moment?.(now) : undefined;
}

export function Reveal({ title, picture, lines, look }: Moment) {
  return (
    <div key={title} class={classes("tv-reveal", look)}>
      {picture && <div class="tv-face">{picture}</div>}
      <h2 class="two-lines">{title}</h2>
      {lines.map((line) => (
        <p key={line} class="two-lines">
          {line}
        </p>
      ))}
    </div>
  );
}
