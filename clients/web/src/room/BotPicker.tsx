import { bots } from "../net/store";
import type { BotOffer } from "../protocol";
import { groupedBots, objection } from "../setup/bots";
import type { Table } from "../setup/setup";
import { isolated } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

interface Props {
  table: Table;
  /** The free seats, which one tap can fill. */
  free?: number;
  onAdd(kind: string, count: number): void;
  onClose(): void;
}

/** A bot goes by the name that it is rated under. */
function titleOf({ kind, owner, owner_name, offered_as }: BotOffer) {
  if (owner) return `${isolated(offered_as ?? kind)}, ${isolated(owner_name ?? "a player")}'s bot`;
  return isolated(kind);
}

function Offer({ bot, table, free = 1, onAdd }: Props & { bot: BotOffer }) {
  const why = objection(bot, table);
  const add = (count: number) => onAdd(bot.kind, count);
  return (
    <li class="bot-offer">
      <p class="grow">
        <strong>{titleOf(bot)}</strong> {bot.level && <span class="tag">{bot.level}</span>}
      </p>
      <Button label={`Add ${bot.kind}`} refusal={why ?? false} onClick={() => add(1)}>
        Add
      </Button>
      {/* A player's bot is that one player, so it takes one seat. */}
      {free > 1 && !why && !bot.owner && (
        <Button label={`Fill the table with ${bot.kind}`} onClick={() => add(free)}>
          Fill the table
        </Button>
      )}
      <small dir="auto">{bot.about}</small>
      {why && <small class="note">Cannot sit here. {why}</small>}
    </li>
  );
}

export function BotPicker(props: Props) {
  const { byLevel, byPlayers, others } = groupedBots(bots.value, props.table.game);
  const none = !byLevel.length && !byPlayers.length && !others.length;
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
      {none && <p>No bot can play this game just now.</p>}
      {group("By level", "", byLevel)}
      {group("Made by players", "Each runs on its maker's computer.", byPlayers)}
      {group("Other bots", "Simple or experimental, with no level.", others)}
    </Dialog>
  );
}
