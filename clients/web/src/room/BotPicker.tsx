import { addBots } from "../net/actions";
import { bots } from "../net/store";
import type { Room } from "../protocol";
import { objection, strongestFirst } from "../setup/bots";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { freeSeats } from "./People";

export function BotPicker({ room, onClose }: { room: Room; onClose(): void }) {
  const free = freeSeats(room);
  const offers = strongestFirst(bots.value, room.game)
    .map((bot) => ({ bot, why: objection(bot, { ...room, seats: room.seats.length }) }))
    .sort((a, b) => Number(!!a.why) - Number(!!b.why));
  const add = (kind: string, count: number) => {
    onClose();
    addBots(kind, count);
  };
  return (
    <Dialog title="Add a bot" onClose={onClose}>
      {!offers.length && <p>This server has no bot on call for this game.</p>}
      <ul class="list">
        {offers.map(({ bot: { kind, level, about }, why }) => (
          <li key={kind}>
            <div class="grow">
              <strong>{kind}</strong> {level && <span class="tag">{level}</span>}
              <small>{about}</small>
              {why && <small class="note">Cannot sit here. {why}</small>}
            </div>
            <Button label={`Add ${kind}`} disabled={!!why} onClick={() => add(kind, 1)}>
              Add
            </Button>
            {free > 1 && !why && (
              <Button label={`Fill the table with ${kind}`} onClick={() => add(kind, free)}>
                Fill
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
