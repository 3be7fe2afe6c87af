import { Pills } from "../ui/fields";
import { channel, EVERYONE, offered, sideChannel } from "./channels";
import { switchChannel } from "./sending";

function labelOf(name: string) {
  if (!sideChannel.value) return `To ${name}`;
  return name === EVERYONE ? "Everyone" : sideChannel.value.label;
}

/** Chooses who will hear the next line. It is hidden where that can only be everyone. */
export function ChannelPicker() {
  if (sideChannel.value?.open || offered.value.every((name) => name === EVERYONE)) return null;
  return (
    <div class="channel">
      <Pills
        label="Who hears"
        choices={offered.value.map((name) => [name, labelOf(name)] as const)}
        value={channel.value}
        onChange={switchChannel}
      />
    </div>
  );
}
