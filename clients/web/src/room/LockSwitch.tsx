import { send } from "../net/actions";
import { isHost } from "../net/store";
import type { Room } from "../protocol";
import { ServerSwitch } from "../ui/fields";

export function LockSwitch({ room: { locked = false } }: { room: Room }) {
  if (!isHost.value) return locked ? <p class="note">The room is locked to newcomers.</p> : null;
  return (
    <ServerSwitch
      label="Lock the room"
      about="Nobody new can come in, even with the link."
      value={locked}
      ask={(on) => send({ type: "lock", on })}
    />
  );
}
