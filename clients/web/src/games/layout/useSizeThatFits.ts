import { useRef } from "preact/hooks";
import { useMeasuring } from "../../ui/hooks";

const overflows = (box: Element) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * Returns a ref for a box that takes the first of these styles in which none of its `parts` (a
 * selector) hides anything. With no `parts`, those are the box itself and its children.
 * It never grows again within one `prompt`, so that it holds still between the taps of a move.
 */
export function useSizeThatFits(styles: string[], prompt?: number, parts?: string) {
  const taken = useRef({ prompt, style: "" });
  return useMeasuring<HTMLDivElement>((box) => {
    const measured = parts ? [...box.querySelectorAll(parts)] : [box, ...box.children];
    const scrolled = new Map(measured.map((part) => [part, part.scrollTop]));
    const same = prompt !== undefined && prompt === taken.current.prompt;
    for (const style of styles.slice(same ? Math.max(0, styles.indexOf(taken.current.style)) : 0)) {
      box.style.cssText = style;
      taken.current = { prompt, style };
      if (!measured.some(overflows)) break;
    }
    // Trying other sizes shifts whatever was scrolled. A needless write would halt a flick.
    for (const [part, top] of scrolled) if (part.scrollTop !== top) part.scrollTop = top;
  });
}
