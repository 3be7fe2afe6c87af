import { gameLog } from "../games/table";
import { scene } from "../room/scene";
import { classes } from "../text";
import { Icon } from "../ui/Icon";
import { AutoScroll } from "./AutoScroll";

/** Every move so far, in words. */
export function Log() {
  const now = scene.value;
  const lines = now ? gameLog(now.words) : [];
  return (
    <AutoScroll label="Moves so far">
      {!lines.length && <p class="muted">Nobody has moved yet.</p>}
      {lines.map(({ text, assisted }, at) => (
        <p key={at} class={classes("move", assisted && "assisted")}>
          {assisted && <Icon name="clock" />} {text}
        </p>
      ))}
      {now?.state.result && <p class="move">{now.words.ending}</p>}
    </AutoScroll>
  );
}
