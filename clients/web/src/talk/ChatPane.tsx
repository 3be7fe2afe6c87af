import { useEffect } from "preact/hooks";
import { room, welcome } from "../net/store";
import { scene } from "../room/scene";
import { AutoScroll } from "../table/AutoScroll";
import { last } from "../text";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { ChannelPicker } from "./ChannelPicker";
import { ChatLines } from "./ChatLines";
import { allowed, channel, channelInView, chooseChannel, EVERYONE, sideChannel } from "./channels";
import { vocabulary } from "./claims";
import { lastRead, linesInChat } from "./lines";
import { draft, retract, sendDraft, setDraft, touchSeat } from "./sending";

function Composer() {
  const known = vocabulary.value;
  return (
    <Form class="row composer tight" onSubmit={sendDraft}>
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
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      <Button label="Send">
        <Icon name="send" />
      </Button>
    </Form>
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
        {!linesInChat.value.length && (
          <p class="muted">
            {sideChannel.value && channelInView.value === EVERYONE
              ? `Nobody has spoken aloud yet. ${sideChannel.value.where}`
              : "Nobody has said anything yet."}
          </p>
        )}
        <ChatLines
          lines={linesInChat.value}
          scene={scene.value}
          gameId={room.value?.game_id}
          onRetract={retract}
        />
        {isSideChannel && (
          <span class="chat-line by-room">
            {sideChannel.value?.about}{" "}
            {channel.value !== channelInView.value && (
              <button type="button" onClick={() => chooseChannel(channel.value)}>
                Show whispers
              </button>
            )}
          </span>
        )}
      </AutoScroll>
      <ChannelPicker />
      {muted ? <small>The players cannot hear you.</small> : <Composer />}
    </>
  );
}
