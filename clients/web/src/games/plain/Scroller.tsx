import type { ComponentChildren } from "preact";
import { classes } from "../../text";
import { useMeasuring } from "../../ui/hooks";

/** Marks the box while there is more below, and lets a keyboard into it if it scrolls at all. */
function mark(box: HTMLElement) {
  const { scrollHeight, clientHeight, scrollTop, scrollWidth, clientWidth } = box;
  box.toggleAttribute("data-more", scrollHeight - clientHeight - scrollTop > 4);
  if (scrollHeight > clientHeight || scrollWidth > clientWidth) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
}

/** A part of the board that scrolls by itself when its content does not fit. */
export function Scroller(props: { class?: string; children: ComponentChildren }) {
  const ref = useMeasuring<HTMLDivElement>(mark);
  return (
    <div
      ref={ref}
      class={classes("scroller", props.class)}
      onScroll={(event) => mark(event.currentTarget)}
    >
      {props.children}
    </div>
  );
}
