/** The operator's announcement, and a notice to a player who is in no room. */
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { onMessage } from "../net/session";
import { room, serverNotice } from "../net/store";
import { wantedRoom } from "../route";
import { stored } from "../storage";
import { classes } from "../text";
import { IconButton } from "../ui/Icon";

const announcement = signal("");
/** The server sends a standing announcement again after each reconnection. */
const dismissed = stored("dismissed-announcement", "", "sessionStorage");

onMessage((message) => {
  if (message.type === "welcome") announcement.value = "";
  if (message.type !== "notice" || !message.announcement) return;
  announcement.value = message.text;
  if (message.text !== dismissed.value) dismissed.value = "";
});

export const AnnouncementText = ({ text }: { text: string }) => (
  <>
    <b>Announcement: </b>
    <bdi>{text}</bdi>
  </>
);

/** In a room it is cut short until tapped, so that it takes little from the table. */
function Announcement({ text }: { text: string }) {
  const [whole, setWhole] = useState(false);
  const inRoom = !!room.value && room.value.code === wantedRoom.value;
  const dismiss = () => {
    dismissed.value = text;
  };
  return (
    <div class={classes("server-notice row", inRoom && "in-room", whole && "whole")}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: a screen reader is given the whole text */}
      <p class="grow" role="alert" onClick={() => setWhole(!whole)}>
        <AnnouncementText text={text} />
      </p>
      <IconButton icon="cross" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

export function ServerNotice() {
  const text = announcement.value;
  const notice = serverNotice.value;
  const dismiss = () => {
    serverNotice.value = null;
  };
  return (
    <>
      {text && text !== dismissed.value && <Announcement key={text} text={text} />}
      {notice && (
        <div class="server-notice row">
          <p class="grow" role="alert">
            <bdi>{notice.text}</bdi>
          </p>
          <IconButton icon="cross" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </>
  );
}
