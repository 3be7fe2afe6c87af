import { useEffect, useState } from "preact/hooks";
import { welcome } from "../net/store";
import { Scroll } from "../table/Scroll";
import { last } from "../text";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Channel } from "./Channel";
import { claimLabel, vocabulary } from "./claims";
import { Line } from "./Line";
import { lastRead, lines } from "./lines";
import { draft, sendDraft, touchSeat } from "./speaking";
import { claimIn } from "./typed";

function Composer() {
  const known = vocabulary.value;
  const [declined, setDeclined] = useState(false);
  const claim = known ? claimIn(draft.value, known) : undefined;
  const submit = () => {
    sendDraft(declined ? undefined : claim);
    setDeclined(false);
  };
  return (
    <>
      {known && claim && (
        <label class="offer">
          <input type="checkbox" checked={!declined} onChange={() => setDeclined(!declined)} />
          <span>
            Send as a claim: <b>{claimLabel(claim, known.players)}</b>
          </span>
        </label>
      )}
      <Channel />
      <Form class="row composer" onSubmit={submit}>
        {known && <Button onClick={() => touchSeat(known.seat)}>Claim</Button>}
        <input
          type="text"
          dir="auto"
          aria-label="Message"
          placeholder="Say something"
          autocomplete="off"
          enterkeyhint="send"
          maxLength={welcome.value?.limits.chat_length}
          value={draft.value}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
        />
        <Button label="Send">
          <Icon name="send" />
        </Button>
      </Form>
    </>
  );
}

export function Chat() {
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
      <Composer />
    </>
  );
}
