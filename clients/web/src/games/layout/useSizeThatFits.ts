import { useMeasuring } from "../../ui/hooks";

const overflows = (box: Element) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Returns a ref for a table that takes the first of these styles in which none of it is hidden. */
export const useSizeThatFits = (styles: string[]) =>
  useMeasuring<HTMLDivElement>((table) => {
    for (const style of styles) {
      table.style.cssText = style;
      if (![table, ...table.children].some(overflows)) return;
    }
  });
