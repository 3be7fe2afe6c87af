import { entering, joinRoom } from "../net/actions";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { Interlude } from "./Interludes";
import { NameField } from "./NameField";
import { ServerNotice } from "./ServerNotice";

/** Where a shared link lands. */
export function Invitation({ code }: { code: string }) {
  return (
    <Interlude title={`Come into room ${code}`}>
      <ServerNotice />
      <Form class="stack" onSubmit={() => joinRoom(code)}>
        <NameField required />
        <Button look="primary" disabled={entering.value}>
          Join
        </Button>
      </Form>
      <div class="row even">
        <Button look="quiet" icon="eye" onClick={() => joinRoom(code, true)}>
          Just watch
        </Button>
        <a class="button quiet" href="#/">
          Other games
        </a>
      </div>
    </Interlude>
  );
}
