/** The form for a game's presets and options, as the server describes them. */
import { viewOf } from "../games/registry";
import type { GameOffer, Option } from "../protocol";
import { range } from "../text";
import type { Rules } from "../types";
import { Pills, Select, Switch } from "../ui/fields";
import { isSwitch } from "./RulesSummary";
import { presetOf, presetRules, presetsFor, type Table } from "./setup";

interface OptionProps {
  option: Option;
  value: Rules[string];
  onChange(value: Rules[string]): void;
}

/** An option that is a list: a switch or a count for each thing that it may hold. */
function ListField({ option, value, onChange }: OptionProps) {
  const items = value as (string | number)[] | null;
  return (
    <>
      {(option.default === null || !items) && (
        <Switch
          label={`${option.title}: let the game decide`}
          about={option.about}
          value={!items}
          onChange={(automatic) => onChange(automatic ? null : [])}
        />
      )}
      {items &&
        option.choices.map(({ value: item, title, about, most }) => {
          const others = items.filter((other) => other !== item);
          const count = items.length - others.length;
          const setCount = (next: number) => onChange([...others, ...Array(next).fill(item)]);
          const counts = range(most + 1).map((n) => [n, String(n)] as const);
          const words = { label: title, about };
          return most > 1 ? (
            <Select key={title} {...words} choices={counts} value={count} onChange={setCount} />
          ) : (
            <Switch key={title} {...words} value={!!count} onChange={(on) => setCount(+on)} />
          );
        })}
    </>
  );
}

function OptionField(props: OptionProps) {
  const { option, value, onChange } = props;
  if (option.many) return <ListField {...props} />;
  const chosen = option.choices.find((choice) => choice.value === value);
  const words = { label: option.title, about: `${option.about} ${chosen?.about ?? ""}`.trim() };
  if (isSwitch(option)) return <Switch {...words} value={!!value} onChange={onChange} />;
  const choices = option.choices.map((choice) => [choice.value, choice.title] as const);
  return <Select<Rules[string]> {...words} choices={choices} value={value} onChange={onChange} />;
}

interface Props {
  offer: GameOffer;
  table: Table;
  onChange(rules: Rules): void;
}

export function HouseRules({ offer, table, onChange }: Props) {
  const { game, rules, seats } = table;
  const presets = presetsFor(offer, seats);
  const preset = presetOf(offer, table);
  const setOption = (key: string, value: Rules[string]) => {
    const changed = { ...rules, [key]: value };
    onChange(viewOf(game).rules?.afterChange(changed, key) ?? changed);
  };
  const fields = offer.options.map((option) => (
    <OptionField
      key={option.key}
      option={option}
      value={rules[option.key] ?? null}
      onChange={(value) => setOption(option.key, value)}
    />
  ));
  if (!presets.length) return <div>{fields}</div>;
  return (
    <>
      <Pills
        label="Rules"
        choices={presets.map((one) => [one, one.name] as const)}
        value={preset}
        onChange={(one) => onChange(presetRules(offer, one))}
      />
      <small>{preset?.about ?? "Your own rules."}</small>
      {fields.length > 0 && (
        <details class="fold">
          <summary>House rules</summary>
          {fields}
        </details>
      )}
    </>
  );
}
