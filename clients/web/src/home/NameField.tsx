import { name, welcome } from "../net/store";

export function NameField({ required }: { required?: boolean }) {
  return (
    <label class="text-field">
      Your name
      <input
        type="text"
        value={name.value}
        placeholder={required ? "" : "Guest"}
        required={required}
        maxLength={welcome.value?.limits.name_length ?? 40}
        autocomplete="nickname"
        onInput={(event) => {
          name.value = event.currentTarget.value;
        }}
      />
    </label>
  );
}
