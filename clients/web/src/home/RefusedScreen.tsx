/** The screen shown to a player whom the server has banned. */
import { connect } from "../net/session";
import { closeReason } from "../net/store";
import { sentence } from "../text";
import { Button } from "../ui/Button";
import { MessageScreen } from "./MessageScreens";

export function RefusedScreen() {
  return (
    <MessageScreen title="This server will not let you in">
      <p>{sentence(closeReason.value)}</p>
      <Button onClick={connect}>Try again</Button>
    </MessageScreen>
  );
}
