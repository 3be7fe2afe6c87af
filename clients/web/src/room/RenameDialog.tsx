import { signal } from "@preact/signals";
import { NameInput } from "../home/NameField";
import { send } from "../net/actions";
import { name } from "../net/playerName";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/fields";

/** The name being typed. It is kept when the dialog closes, and sent only by Save. */
const typed = signal<string | null>(null);

export function RenameDialog({ onClose }: { onClose(): void }) {
  const value = typed.value ?? name.value;
  async function save() {
    if (!(await send({ type: "rename", name: value }))) return;
    typed.value = null;
    onClose();
  }
  return (
    <Dialog title="Change your name" onClose={onClose}>
      <Form class="stack" onSubmit={save}>
        <NameInput required value={value} draft={typed} />
        <small>It changes in this room, on the leaderboards and on your other devices.</small>
        <Button look="primary">Save</Button>
      </Form>
    </Dialog>
  );
}
