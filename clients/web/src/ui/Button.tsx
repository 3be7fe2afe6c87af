import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { classes } from "../text";
import { singleTap } from "./doubleTap";
import { Icon, type IconName } from "./Icon";
import { toast } from "./Toasts";

/** Returns `act`, made to ignore calls until the promise of its last call has settled. */
export function useOneAtATime(act?: () => unknown) {
  const busy = useRef(false);
  return async () => {
    if (busy.current) return;
    busy.current = true;
    try {
      await act?.();
    } finally {
      busy.current = false;
    }
  };
}

export interface ButtonProps {
  look?: "primary" | "quiet" | "danger" | "gold";
  icon?: IconName;
  label?: string;
  disabled?: boolean;
  /** Why it cannot be used now. It looks disabled, and a tap says this. */
  refusal?: string | false;
  pressed?: boolean;
  /** Without it, the button submits its form. Taps are ignored while its promise is pending. */
  onClick?(): unknown;
  children: ComponentChildren;
}

export function Button(props: ButtonProps) {
  const { look, icon, label, disabled, refusal, pressed, children } = props;
  const onClick = refusal ? () => toast(refusal) : props.onClick;
  const act = useOneAtATime(onClick);
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={classes("button", look)}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={refusal ? true : undefined}
      disabled={disabled}
      onClick={singleTap(act)}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
