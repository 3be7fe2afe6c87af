import type { ComponentChildren } from "preact";
import { classes } from "../text";
import { Icon, type IconName } from "./Icon";
import { singleTap } from "./taps";

interface Props {
  look?: "primary" | "quiet" | "danger" | "gold";
  icon?: IconName;
  label?: string;
  disabled?: boolean;
  pressed?: boolean;
  /** Without it, the button submits its form. */
  onClick?(): void;
  children: ComponentChildren;
}

export function Button({ look, icon, label, disabled, pressed, onClick, children }: Props) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={classes("button", look)}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick && singleTap(onClick)}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
