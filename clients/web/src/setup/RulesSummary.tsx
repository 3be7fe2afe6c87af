import { viewOf } from "../games/registry";
import type { Fact } from "../games/view";
import type { Option, Room } from "../protocol";
import { tallied } from "../text";
import type { Rules } from "../types";
import { matchingPreset, offerOf, presetsFor, resolved, roomTable, type Table } from "./setup";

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
  const table = roomTable(room);
  if (!offer || !presetsFor(offer, table.seats).length) return null;
  const preset = matchingPreset(offer, table);
  return (
    <p>
      <b>{preset ? `${preset.name}.` : "The host's own rules."}</b> {preset?.about}
    </p>
  );
}

/** What the server finds unwise about a table's rules. */
export const Warnings = ({ warnings }: Pick<Room, "warnings">) =>
  warnings?.map((warning) => (
    <p key={warning} class="note">
      {warning}
    </p>
  ));

/** A table's options, each in words. */
export function ruleFacts({ game, rules: asked, seats }: Table) {
  const rules = resolved(game, asked);
  const own = viewOf(game).rules?.facts(rules, seats);
  const factsOf = (option: Option): Fact[] =>
    own?.[option.key] ?? [[option.title, valueInWords(option, rules[option.key])]];
  return (offerOf(game)?.options ?? []).flatMap(factsOf);
}

export function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl class="facts divided">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function RulesSummary({ room }: { room: Room }) {
  const admitted = room.public ? "anyone" : "those with the code";
  const facts: Fact[] = [
    ...ruleFacts(roomTable(room)),
    ["Clock", room.clock ? `${room.clock} s a move` : "none"],
    ["Bots may talk", room.bot_chat ? "yes" : "no"],
    ["Who can join", room.locked ? "nobody new" : admitted],
  ];
  return <Facts facts={facts} />;
}
