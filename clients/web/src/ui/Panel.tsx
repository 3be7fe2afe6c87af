import type { ComponentChildren } from "preact";
import { classes } from "../text";

interface Props {
  title: string;
  class?: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, action, children, ...props }: Props) {
  return (
    <section class={classes("panel stack", props.class)} aria-label={title}>
      <div class="panel-head row">
        <h2>{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}
