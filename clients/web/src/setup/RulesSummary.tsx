import { viewOf } from "../games/registry";
import type { Fact } from "../games/view";
import type { Option, Room } from "../protocol";
import { tallied } from "../text";
import type { Rules } from "../types";
import { offerOf } from "./setup";

export const isSwitch = ({ choices }: Option) =>
  choices.length > 0 && choices.every(({ value }) => typeof value === "boolean");

function valueInWords(option: Option, value: Rules[string] = null) {
  const title = (item: unknown) =>
    option.choices.find((choice) => choice.value === item)?.title ?? String(item);
  if (isSwitch(option)) return value ? "yes" : "no";
  if (Array.isArray(value)) return tallied(value.map(title)) || "none";
  return option.many ? "the game decides" : title(value);
}

export function RulesSummary({ room }: { room: Room }) {
  const { game, rules, seats } = room;
  const own = viewOf(game).rules?.facts(rules, seats.length);
  const factsOf = (option: Option): Fact[] =>
    own?.[option.key] ?? [[option.title, valueInWords(option, rules[option.key])]];
  const facts: Fact[] = [
    ...(offerOf(game)?.options ?? []).flatMap(factsOf),
    ["Clock", room.clock ? `${room.clock} s a move` : "none"],
    ["Bots may talk", room.bot_chat ? "yes" : "no"],
    ["Who can join", room.public ? "anyone" : "those with the code"],
  ];
  return (
    <>
      <dl class="facts">
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {room.warnings?.map((warning) => (
        <p key={warning} class="note">
          {warning}
        </p>
      ))}
    </>
  );
}
