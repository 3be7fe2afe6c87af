import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { useOneAtATime } from "./Button";

interface Field<T> {
  label: string;
  about?: string;
  value: T;
  onChange(value: T): void;
}

export type Choices<T> = readonly (readonly [value: T, text: string])[];

interface ChoiceField<T> extends Field<T> {
  choices: Choices<T>;
  isDisabled?(value: T): boolean;
}

type Ask = (on: boolean) => Promise<unknown>;

type Control = (ids: { id: string; "aria-describedby"?: string }) => ComponentChildren;

function Labelled({ label, about, control }: { label: string; about?: string; control: Control }) {
  const id = useId();
  const aboutId = about && `${id}-about`;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({ id, "aria-describedby": aboutId })}
      {about && <small id={aboutId}>{about}</small>}
    </div>
  );
}

export function Switch({ value, onChange, ...words }: Field<boolean>) {
  const control: Control = (ids) => (
    <input
      {...ids}
      type="checkbox"
      class="switch"
      checked={value}
      onChange={() => onChange(!value)}
    />
  );
  return <Labelled {...words} control={control} />;
}

/** A switch for something that the server holds. It shows a tap at once, until the answer comes. */
export function ServerSwitch(props: Omit<Field<boolean>, "onChange"> & { ask: Ask }) {
  const [asked, setAsked] = useState<{ on: boolean } | null>(null);
  async function change(on: boolean) {
    const request = { on };
    setAsked(request);
    await props.ask(on);
    setAsked((latest) => (latest === request ? null : latest));
  }
  const { label, about, value } = props;
  return <Switch label={label} about={about} value={asked?.on ?? value} onChange={change} />;
}

export function Select<T>({ value, onChange, choices, isDisabled, ...words }: ChoiceField<T>) {
  // Another client may have set a value that is not among ours.
  const known = choices.some(([choice]) => choice === value);
  const all: Choices<T> = known ? choices : [...choices, [value, String(value)]];
  const control: Control = (ids) => (
    <select
      {...ids}
      onChange={(event) => onChange(all[event.currentTarget.selectedIndex]?.[0] as T)}
    >
      {all.map(([choice, text], at) => (
        <option key={at} selected={choice === value} disabled={isDisabled?.(choice)}>
          {text}
        </option>
      ))}
    </select>
  );
  return <Labelled {...words} control={control} />;
}

/** A count from 0 to `most`, a tap for each step. */
export function Stepper({ value, most, onChange, ...words }: Field<number> & { most: number }) {
  const step = (by: number, sign: string, verb: string) => (
    <button
      type="button"
      class="button"
      aria-label={`${words.label}: one ${verb}`}
      disabled={value + by < 0 || value + by > most}
      onClick={() => onChange(value + by)}
    >
      {sign}
    </button>
  );
  const control: Control = (ids) => (
    <div class="row stepper">
      {step(-1, "−", "fewer")}
      <output {...ids}>{value}</output>
      {step(1, "+", "more")}
    </div>
  );
  return <Labelled {...words} control={control} />;
}

/** One of many choices in order: a drag goes far, and a button goes one step. */
export function Slider<T>({ label, value, onChange, choices }: ChoiceField<T>) {
  const place = choices.findIndex(([choice]) => choice === value);
  const goTo = (to: number) => choices[to] && onChange(choices[to][0]);
  const step = (by: number, sign: string, way: string) => (
    <button
      type="button"
      class="button"
      aria-label={`${label}: ${way}`}
      aria-disabled={!choices[place + by]}
      onClick={() => goTo(place + by)}
    >
      {sign}
    </button>
  );
  return (
    <div class="row stepper">
      {step(-1, "−", "lower")}
      <input
        type="range"
        class="grow"
        aria-label={label}
        aria-valuetext={choices[place]?.[1]}
        max={choices.length - 1}
        value={place}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      {step(1, "+", "higher")}
    </div>
  );
}

/** Radio buttons in a row, for a few choices. */
export function Pills<T>({ label, value, onChange, choices, isDisabled }: ChoiceField<T>) {
  const group = useId();
  return (
    <fieldset class="pills wrap">
      <legend>{label}</legend>
      {choices.map(([choice, text], at) => (
        <label key={at}>
          <input
            type="radio"
            name={group}
            checked={choice === value}
            disabled={isDisabled?.(choice)}
            onChange={() => onChange(choice)}
          />
          <span>{text}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function Form(props: { class: string; onSubmit(): unknown; children: ComponentChildren }) {
  const act = useOneAtATime(props.onSubmit);
  const submit = (event: Event) => {
    event.preventDefault();
    act();
  };
  return (
    <form class={props.class} onSubmit={submit}>
      {props.children}
    </form>
  );
}
