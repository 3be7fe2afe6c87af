import { Switch } from "../ui/fields";
import type { Setup } from "./setup";

/** A room's own settings, for the bottom of the set-up dialog. */
export const roomSwitches = (setup: Setup, change: (changes: Partial<Setup>) => void) => (
  <>
    <Switch
      label="List in public rooms"
      about="Everyone on this server can find it."
      value={setup.public}
      onChange={(listed) => change({ public: listed })}
    />
    <Switch
      label="Bots may talk"
      about="They join in the chat, and say whom they suspect."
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
  </>
);
