import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { oddities, settled } from "../games/avalon/roles";
import { about, GAMES } from "../games/catalogue";
import { range } from "../text";
import type { Rules } from "../types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form, Pills, Select, Switch } from "../ui/fields";
import { CLOCKS, OPTIONS, type Option, PRESETS } from "./options";
import { defaultRules, hasRules, newSetup, offerOf, type Setup } from "./setup";

interface RuleProps {
  option: Option;
  rules: Rules;
  onChange(rules: Rules): void;
}

function RuleField({ option: { key, item, choices, ...words }, rules, onChange }: RuleProps) {
  const value = rules[key] ?? null;
  const set = (next: Rules[string]) => {
    // A chosen shooter may not be among the new roles.
    onChange({ ...rules, ...(key === "roles" && { shooter: null }), [key]: next });
  };
  if (choices) return <Select {...words} choices={choices} value={value} onChange={set} />;
  if (item === undefined) return <Switch {...words} value={!!value} onChange={set} />;
  const items = value as (string | number)[];
  const toggle = (on: boolean) => set(on ? [...items, item] : items.filter((one) => one !== item));
  return <Switch {...words} value={items.includes(item)} onChange={toggle} />;
}

function HouseRules({ setup, onChange }: { setup: Setup; onChange(rules: Rules): void }) {
  const { game, rules } = setup;
  const presets = Object.keys(PRESETS[game] ?? {});
  const rulesOf = (preset: string) => ({ ...defaultRules(game), ...PRESETS[game]?.[preset] });
  const fields = OPTIONS[game]?.map((option) => (
    <RuleField key={option.label} option={option} rules={rules} onChange={onChange} />
  ));
  if (!presets.length) return <div>{fields}</div>;
  return (
    <>
      <Pills
        label="Rules"
        choices={presets.map((preset) => [preset, preset] as const)}
        value={presets.find((preset) => hasRules(settled(rules), settled(rulesOf(preset)))) ?? ""}
        onChange={(preset) => onChange(rulesOf(preset))}
      />
      <details class="fold">
        <summary>House rules</summary>
        {fields}
      </details>
      {oddities(rules).map((remark) => (
        <p key={remark} class="note">
          {remark}
        </p>
      ))}
    </>
  );
}

interface Props {
  title: string;
  action: string;
  initial: Setup;
  onSubmit(setup: Setup): Promise<boolean>;
  onClose(): void;
  children?: ComponentChildren;
}

export function SetupDialog({ title, action, initial, onSubmit, onClose, children }: Props) {
  const [setup, setSetup] = useState(initial);
  const change = (changes: Partial<Setup>) => setSetup({ ...setup, ...changes });
  const { min_seats: fewest = 2, max_seats: most = 2 } = offerOf(setup.game) ?? {};
  return (
    <Dialog title={title} onClose={onClose}>
      <Form class="stack" onSubmit={async () => (await onSubmit(setup)) && onClose()}>
        {children}
        <Pills
          label="Game"
          choices={Object.keys(GAMES).map((game) => [game, about(game).title] as const)}
          value={setup.game}
          onChange={(game) => change(newSetup(game))}
        />
        {most > fewest && (
          <Pills
            label="Seats"
            choices={range(most - fewest + 1, fewest).map((n) => [n, String(n)] as const)}
            value={setup.seats}
            onChange={(seats) => change({ seats })}
          />
        )}
        <HouseRules setup={setup} onChange={(rules) => change({ rules })} />
        <div>
          <Select
            label="Clock"
            about="When time runs out a safe move is made for you, or a bot stands in if you are away."
            choices={CLOCKS}
            value={setup.clock}
            onChange={(clock) => change({ clock })}
          />
          <Switch
            label="List in public rooms"
            about="Everyone on this server can find it."
            value={setup.public}
            onChange={(listed) => change({ public: listed })}
          />
          <Switch
            label="Bots may talk"
            about="They say whom they suspect, from what the whole table has seen."
            value={setup.bot_chat}
            onChange={(bot_chat) => change({ bot_chat })}
          />
          {setup.watch !== undefined && (
            <Switch
              label="Host without playing"
              about="You watch, and leave every seat to others."
              value={setup.watch}
              onChange={(watch) => change({ watch })}
            />
          )}
        </div>
        <div class="sticky-foot">
          <Button look="primary">{action}</Button>
        </div>
      </Form>
    </Dialog>
  );
}
