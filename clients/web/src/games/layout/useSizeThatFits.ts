import { useRef } from "preact/hooks";
import { useMeasuring } from "../../ui/hooks";

const overflows = (box: Element) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * Returns a ref for a table that takes the first of these styles in which none of it is hidden.
 * It never grows again within one `prompt`, so that it holds still between the taps of a move.
 */
export function useSizeThatFits(styles: string[], prompt?: number) {
  const taken = useRef({ prompt, style: "" });
  return useMeasuring<HTMLDivElement>((table) => {
    const same = prompt !== undefined && prompt === taken.current.prompt;
    for (const style of styles.slice(same ? Math.max(0, styles.indexOf(taken.current.style)) : 0)) {
      table.style.cssText = style;
      taken.current = { prompt, style };
      if (![table, ...table.children].some(overflows)) return;
    }
  });
}
