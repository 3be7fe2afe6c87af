/** Keeps the second half of a double tap from hitting whatever the first half brought up. */

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 30;
const CONTROLS = "button, a, label, summary, input, select, textarea, dialog";

interface Tap {
  x: number;
  y: number;
  endedAt: number;
  control?: Element | null;
}

let earlier: Tap | undefined;
let isRepeat = false;
let isStray = false;

const controlAt = (x: number, y: number) => document.elementFromPoint(x, y)?.closest(CONTROLS);

// An iPhone gives every click a `detail` of 1, so a touch screen's taps are counted here.
function onPress({ clientX: x, clientY: y, timeStamp }: PointerEvent) {
  const first = earlier;
  isRepeat =
    !!first &&
    navigator.maxTouchPoints > 0 &&
    timeStamp - first.endedAt < DOUBLE_TAP_MS &&
    Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PX;
  isStray = !!first && isRepeat && controlAt(first.x, first.y) !== first.control;
  if (!isStray) earlier = { x, y, endedAt: -Infinity, control: controlAt(x, y) };
}

function onRelease({ timeStamp }: PointerEvent) {
  if (earlier && !isStray) earlier.endedAt = timeStamp;
}

/** A key's click has a `detail` of 0, and is never part of a double tap. */
export const isSecondTap = ({ detail }: MouseEvent) => detail > 1 || (detail === 1 && isRepeat);

function dropStray(event: MouseEvent) {
  if (!isStray || !isSecondTap(event)) return;
  event.preventDefault();
  event.stopPropagation();
}

export function guardDoubleTaps() {
  addEventListener("pointerdown", onPress, true);
  addEventListener("pointerup", onRelease, true);
  addEventListener("mousedown", dropStray, true); // which would focus a field or open a menu
  addEventListener("click", dropStray, true);
}

/** Wraps the handler of a control that must not act twice for a double tap. */
export const singleTap = (act: () => void) => (event: MouseEvent) => {
  if (!isSecondTap(event)) act();
  else event.preventDefault(); // nor may it submit a form
};
