import { send } from "../net/actions";
import type { GameOffer, Room } from "../protocol";
import { roomSwitches } from "../setup/RoomSwitches";
import { SetupDialog } from "../setup/SetupDialog";
import { newSetup, roomTable, type Setup } from "../setup/setup";
import { DialogButton } from "../ui/Dialog";

/** The host's button for another game, other rules or another number of seats. */
export function ChangeTable({ room, children }: { room: Room; children: string }) {
  const { clock, bot_chat } = room;
  const taken = room.seats.filter(Boolean).length;
  const tableFor = (offer: GameOffer) =>
    newSetup(offer, Math.min(Math.max(offer.usual_seats, taken), offer.max_seats));
  const form = (close: () => void) => (
    <SetupDialog<Setup>
      below={roomSwitches}
      title="Change the table"
      action="Save"
      initial={{ ...roomTable(room), clock, bot_chat, public: room.public }}
      tableFor={tableFor}
      onSubmit={(setup) => send({ type: "configure", ...setup })}
      onClose={close}
    />
  );
  return <DialogButton dialog={form}>{children}</DialogButton>;
}
