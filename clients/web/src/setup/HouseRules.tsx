/** The form for a game's presets and options, as the server describes them. */
import { useRef } from "preact/hooks";
import type { GameOffer, Option } from "../protocol";
import type { Rules } from "../types";
import { Button } from "../ui/Button";
import { Select, Stepper, Switch } from "../ui/fields";
import { presetOf, type TableDraft, withOption, withPreset } from "./draft";
import { isSwitch, valueInWords } from "./RulesSummary";
import { changesFrom, presetRules, presetsFor } from "./setup";

interface OptionProps {
  option: Option;
  value: Rules[string];
  onChange(value: Rules[string]): void;
}

/** An option that is a list: a switch or a count for each thing that it may hold. */
function ListField({ option, value, onChange }: OptionProps) {
  const items = value as (string | number)[] | null;
  // Taking the list back from the game starts from what it last held.
  const lastHeld = useRef<(string | number)[]>([]);
  if (items) lastHeld.current = items;
  return (
    <>
      {(option.default === null || !items) && (
        <Switch
          label={`${option.title}: let the game decide`}
          about={option.about}
          value={!items}
          onChange={(automatic) => onChange(automatic ? null : lastHeld.current)}
        />
      )}
      {items &&
        option.choices.map(({ value: item, title, about, most }) => {
          const others = items.filter((other) => other !== item);
          const count = items.length - others.length;
          const setCount = (next: number) => onChange([...others, ...Array(next).fill(item)]);
          const words = { label: title, about };
          return most > 1 ? (
            <Stepper key={title} {...words} most={most} value={count} onChange={setCount} />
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
  table: TableDraft;
  onChange(table: TableDraft): void;
}

function Presets({ offer, table, onChange }: Props) {
  const current = presetOf(offer, table);
  return (
    <fieldset class="presets">
      <legend>Rules</legend>
      {presetsFor(offer, table.seats).map((preset, at) => (
        <label key={preset.name}>
          <input
            type="radio"
            name="preset"
            aria-label={preset.name}
            aria-describedby={`preset-${at}`}
            checked={preset === current}
            onChange={() => onChange(withPreset(offer, table, preset))}
          />
          <b>{preset.name}</b>
          <small id={`preset-${at}`}>{preset.about}</small>
        </label>
      ))}
    </fieldset>
  );
}

/** Lists the host's changes to the preset, which stay when another preset is chosen. */
export function OwnChanges({ offer, table, onChange }: Props) {
  const current = presetOf(offer, table);
  const changes = changesFrom(offer, table, current).map(
    (option) => `${option.title}: ${valueInWords(option, table.rules[option.key])}`,
  );
  const undo = () => onChange({ ...table, rules: presetRules(offer, current) });
  if (!current || !changes.length) return null;
  return (
    <p class="note row">
      <span class="grow">
        <b>{current.name}, with your changes.</b> {changes.join("; ")}
      </span>
      <Button look="quiet" label="Undo your changes" onClick={undo}>
        Undo
      </Button>
    </p>
  );
}

export function HouseRules({ offer, table, onChange }: Props) {
  const { game, rules, seats } = table;
  const fields = offer.options.map((option) => (
    <OptionField
      key={`${game} ${option.key}`}
      option={option}
      value={rules[option.key] ?? null}
      onChange={(value) => onChange(withOption(table, option.key, value))}
    />
  ));
  if (!presetsFor(offer, seats).length) return <div>{fields}</div>;
  return (
    <>
      <Presets offer={offer} table={table} onChange={onChange} />
      {fields.length > 0 && (
        <details class="fold">
          <summary>House rules</summary>
          {fields}
        </details>
      )}
    </>
  );
}
