import { useEffect, useState } from "preact/hooks";
import { welcome } from "../net/store";
import { scene } from "../room/scene";
import { AutoScroll } from "../table/AutoScroll";
import { last } from "../text";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { ChannelPicker } from "./ChannelPicker";
import { ChatLines } from "./ChatLines";
import { allowed, channel, EVERYONE, sideChannel } from "./channels";
import { claimLabel, vocabulary } from "./claims";
import { lastRead, linesInChat } from "./lines";
import { draft, sendDraft, touchSeat } from "./sending";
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
        <label class="claim-offer row">
          <input type="checkbox" checked={!declined} onChange={() => setDeclined(!declined)} />
          <span>
            Send as a claim: <b>{claimLabel(claim, known.players)}</b>
          </span>
        </label>
      )}
      <Form class="row composer tight" onSubmit={submit}>
        {known && <Button onClick={() => touchSeat(known.seat)}>Claim</Button>}
        <input
          type="text"
          dir="auto"
          aria-label="Message"
          placeholder={
            channel.value === sideChannel.value?.channel ? sideChannel.value.label : "Say something"
          }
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

export function ChatPane() {
  const newest = last(linesInChat.value)?.id ?? 0;
  useEffect(() => {
    lastRead.value = newest;
  }, [newest]);
  const isSideChannel = channel.value === sideChannel.value?.channel;
  const muted = channel.value === EVERYONE && !allowed.value.includes(EVERYONE);
  return (
    <>
      <AutoScroll label="Messages" live>
        {!linesInChat.value.length && <p class="muted">Nobody has said anything yet.</p>}
        <ChatLines lines={linesInChat.value} scene={scene.value} />
        {isSideChannel && <span class="chat-line by-room">{sideChannel.value?.about}</span>}
      </AutoScroll>
      <ChannelPicker />
      {muted ? <small>The players cannot hear you.</small> : <Composer />}
    </>
  );
}
