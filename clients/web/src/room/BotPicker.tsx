import { addBots } from "../net/actions";
import { bots } from "../net/store";
import type { BotOffer, Room } from "../protocol";
import { LEVELS, objection, strongestFirst } from "../setup/bots";
import { capital, isolated } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { freeSeats } from "./People";

interface Props {
  room: Room;
  onClose(): void;
}

/** The server's bots go by their level. Any other goes by the name that its author gave it. */
function titleOf({ kind, level, owner, owner_name, offered_as }: BotOffer) {
  if (owner) return `${isolated(offered_as ?? kind)}, ${isolated(owner_name ?? "a player")}'s bot`;
  return capital(level ?? kind);
}

function Offer({ bot, room, onClose }: Props & { bot: BotOffer }) {
  const free = freeSeats(room);
  const why = objection(bot, { ...room, seats: room.seats.length });
  const add = (count: number) => {
    onClose();
    addBots(bot.kind, count);
  };
  return (
    <li>
      <div class="grow">
        <strong title={bot.kind}>{titleOf(bot)}</strong>
        <small dir="auto">{bot.about}</small>
        {why && <small class="note">Cannot sit here. {why}</small>}
      </div>
      <Button label={`Add ${bot.kind}`} refusal={why ?? false} onClick={() => add(1)}>
        Add
      </Button>
      {/* A player's bot is that one player, so it takes one seat. */}
      {free > 1 && !why && !bot.owner && (
        <Button label={`Fill the table with ${bot.kind}`} onClick={() => add(free)}>
          Add {free}
        </Button>
      )}
    </li>
  );
}

export function BotPicker(props: Props) {
  const offers = strongestFirst(bots.value, props.room.game);
  const servers = offers.filter((bot) => !bot.owner);
  const levelled = LEVELS.flatMap((level) => servers.filter((bot) => bot.level === level));
  const group = (title: string, about: string, members: BotOffer[]) =>
    members.length > 0 && (
      <section aria-label={title}>
        {about && <h3>{title}</h3>}
        {about && <small>{about}</small>}
        <ul class="list">
          {members.map((bot) => (
            <Offer key={bot.kind} bot={bot} {...props} />
          ))}
        </ul>
      </section>
    );
  return (
    <Dialog title="Add a bot" onClose={props.onClose}>
      {!offers.length && <p>No bot can play this game just now.</p>}
      {group("By level", "", levelled)}
      {group(
        "Made by players",
        "Each runs on its maker's computer.",
        offers.filter((bot) => bot.owner),
      )}
      {group(
        "Other bots",
        "Simple or experimental, with no level.",
        servers.filter((bot) => !bot.level),
      )}
    </Dialog>
  );
}
