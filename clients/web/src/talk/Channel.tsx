import { latest } from "../table/latest";
import { Pills } from "../ui/fields";
import { channel, channels, chosenChannel, EVERYONE } from "./speaking";

/** Who will hear the next line. There is nothing to show where that can only be everyone. */
export function Channel() {
  if (channels.value.every((name) => name === EVERYONE)) return null;
  const choose = (name: string) => {
    chosenChannel.value = { name, gameId: latest.value?.id };
  };
  return (
    <div class="channel">
      <Pills
        label="Who hears"
        choices={channels.value.map((name) => [name, `To ${name}`] as const)}
        value={channel.value}
        onChange={choose}
      />
    </div>
  );
}
