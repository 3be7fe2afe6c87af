/** Ignores the second half of a double tap, which may land on whatever the first half brought up. */
export const singleTap = (act: () => void) => (event: MouseEvent) => {
  if (event.detail <= 1) act();
};
