import { Pills } from "../ui/fields";
import { aside, channel, chooseChannel, EVERYONE, offered } from "./channels";

function labelOf(name: string) {
  if (!aside.value) return `To ${name}`;
  return name === EVERYONE ? "Everyone" : aside.value.label;
}

/** Who will hear the next line. There is nothing to show where that can only be everyone. */
export function Channel() {
  if (aside.value?.open || offered.value.every((name) => name === EVERYONE)) return null;
  return (
    <div class="channel">
      <Pills
        label="Who hears"
        choices={offered.value.map((name) => [name, labelOf(name)] as const)}
        value={channel.value}
        onChange={chooseChannel}
      />
    </div>
  );
}
