import { useEffect } from "preact/hooks";
import { send } from "../net/actions";
import { welcome } from "../net/store";
import type { Room } from "../protocol";
import { stored } from "../storage";
import { Scroll } from "../table/Scroll";
import { last } from "../text";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Line } from "./Line";
import { lastRead, lines } from "./lines";

const draft = stored("draft", "", "sessionStorage");

async function say() {
  const text = draft.value;
  if (!text.trim()) return;
  draft.value = "";
  if (!(await send({ type: "chat", text }))) draft.value = `${text} ${draft.value}`.trim();
}

export function Chat(_: { room: Room }) {
  const newest = last(lines.value)?.id ?? 0;
  useEffect(() => {
    lastRead.value = newest;
  }, [newest]);
  return (
    <>
      <Scroll label="Messages" live>
        {!lines.value.length && <p class="muted">Nobody has said anything yet.</p>}
        {lines.value.map((line) => (
          <Line key={line.id} line={line} />
        ))}
      </Scroll>
      <Form class="row" onSubmit={say}>
        <input
          type="text"
          dir="auto"
          aria-label="Message"
          placeholder="Say something"
          autocomplete="off"
          maxLength={welcome.value?.limits.chat_length}
          value={draft.value}
          onInput={(event) => (draft.value = event.currentTarget.value)}
        />
        <Button label="Send">
          <Icon name="send" />
        </Button>
      </Form>
    </>
  );
}
