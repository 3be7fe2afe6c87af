/** A tournament's director's controls for one member of its table. */
import { send } from "../net/actions";
import type { Spectator } from "../protocol";
import type { Request } from "../types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

interface Props {
  member: Spectator;
  seat: number | null;
  onClose(): void;
}

export function DirectorDialog({ member: { player, name, muted }, seat, onClose }: Props) {
  const closeAndSend = (request: Request) => {
    onClose();
    send(request);
  };
  return (
    <Dialog title={name} onClose={onClose}>
      <p>A mute or a ban holds at every table of the tournament.</p>
      <Button onClick={() => closeAndSend({ type: "mute", player, on: !muted })}>
        {muted ? "Unmute" : "Mute"}
      </Button>
      {seat === null && (
        <>
          <Button onClick={() => closeAndSend({ type: "kick", player })}>
            Remove from this table
          </Button>
          <Button look="danger" onClick={() => closeAndSend({ type: "kick", player, ban: true })}>
            Remove, and ban from watching
          </Button>
        </>
      )}
    </Dialog>
  );
}
