import { viewOf } from "../games/registry";
import type { Fact } from "../games/view";
import type { Option, Room } from "../protocol";
import { tallied } from "../text";
import type { Rules } from "../types";
import { changesFrom, nearestPreset, offerOf } from "./setup";

export const isSwitch = ({ choices }: Option) =>
  choices.length > 0 && choices.every(({ value }) => typeof value === "boolean");

export function valueInWords(option: Option, value: Rules[string] = null) {
  const title = (item: unknown) =>
    option.choices.find((choice) => choice.value === item)?.title ?? String(item);
  if (isSwitch(option)) return value ? "yes" : "no";
  if (Array.isArray(value)) return tallied(value.map(title)) || "none";
  return option.many ? "the game decides" : title(value);
}

/** The preset that a table plays by, in a line. */
export function PresetLine({ room }: { room: Room }) {
  const offer = offerOf(room.game);
  const table = { ...room, seats: room.seats.length };
  const preset = offer && nearestPreset(offer, table);
  if (!preset) return null;
  const changed = changesFrom(offer, table, preset).length > 0;
  return (
    <p>
      <b>{changed ? "The host's own rules." : `${preset.name}.`}</b> {!changed && preset.about}
    </p>
  );
}

/** What the server finds unwise about a table's rules. */
export const Warnings = ({ room }: { room: Room }) => (
  <>
    {room.warnings?.map((warning) => (
      <p key={warning} class="note">
        {warning}
      </p>
    ))}
  </>
);

export function RulesSummary({ room }: { room: Room }) {
  const { game, rules, seats } = room;
  const own = viewOf(game).rules?.facts(rules, seats.length);
  const factsOf = (option: Option): Fact[] =>
    own?.[option.key] ?? [[option.title, valueInWords(option, rules[option.key])]];
  const admitted = room.public ? "anyone" : "those with the code";
  const facts: Fact[] = [
    ...(offerOf(game)?.options ?? []).flatMap(factsOf),
    ["Clock", room.clock ? `${room.clock} s a move` : "none"],
    ["Bots may talk", room.bot_chat ? "yes" : "no"],
    ["Who can join", room.locked ? "nobody new" : admitted],
  ];
  return (
    <dl class="facts">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
