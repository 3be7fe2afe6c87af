import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { saveNameIfOnline } from "../net/actions";
import { hasName, NAMELESS, name, nameDraft } from "../net/playerName";
import { welcome } from "../net/store";

interface Props {
  value: string;
  draft: Signal<string | null>;
  required?: boolean;
  onChange?(): void;
}

export function NameInput({ value, draft, required, onChange }: Props) {
  return (
    <label class="text-field">
      Your name
      <input
        type="text"
        dir="auto"
        value={value}
        placeholder={required ? "" : NAMELESS}
        required={required}
        maxLength={welcome.value?.limits.name_length ?? 40}
        autocomplete="nickname"
        onInput={(event) => {
          draft.value = event.currentTarget.value;
        }}
        onChange={onChange}
      />
    </label>
  );
}

/** Renames the player when they leave the field. */
export function NameField({ required }: { required?: boolean }) {
  const value = nameDraft.value ?? name.value;
  return (
    <NameInput value={value} draft={nameDraft} required={required} onChange={saveNameIfOnline} />
  );
}

/** Asks only a player who had no name when it first appeared, and stays while they type one. */
export function NameFieldIfNameless({ required }: { required?: boolean }) {
  const [nameless] = useState(() => !hasName());
  return nameless ? <NameField required={required} /> : null;
}
