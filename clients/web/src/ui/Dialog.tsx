import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";
import { IconButton } from "./Icon";
import { Toasts } from "./Toasts";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal sheet, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which gives the focus back
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop; Escape does the same
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={() => dialog.current?.isConnected && onClose()}
      onClick={(event) => event.target === dialog.current && onClose()}
    >
      <div class="sheet">
        <div class="sheet-head">
          <h2>{title}</h2>
          <IconButton icon="cross" label="Close" onClick={onClose} />
        </div>
        <div class="sheet-body stack">{children}</div>
      </div>
      <Toasts />
    </dialog>
  );
}

interface DialogButtonProps extends Omit<ButtonProps, "onClick"> {
  dialog(close: () => void): ComponentChildren;
}

/** A button that opens a dialog. */
export function DialogButton({ dialog, ...button }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}

export function Confirm(props: Props & { action: string; onConfirm(): void }) {
  const confirm = () => {
    props.onClose();
    props.onConfirm();
  };
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <p>{props.children}</p>
      <div class="row even">
        <Button onClick={props.onClose}>Cancel</Button>
        <Button look="primary" onClick={confirm}>
          {props.action}
        </Button>
      </div>
    </Dialog>
  );
}

interface ConfirmButtonProps extends Omit<Props, "onClose"> {
  /** On the dialog's button, and on this one unless it has its own `text`. */
  action: string;
  text?: string;
  label?: string;
  onConfirm(): void;
}

/** A button for what cannot be undone. `children` says what will follow. */
export function ConfirmButton({ label, text, ...question }: ConfirmButtonProps) {
  const confirm = (close: () => void) => <Confirm {...question} onClose={close} />;
  return (
    <DialogButton look="danger" label={label} dialog={confirm}>
      {text ?? question.action}
    </DialogButton>
  );
}
