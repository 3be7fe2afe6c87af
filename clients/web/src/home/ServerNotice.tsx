import { noticeOutsideRoom } from "../net/store";

/** What the server said to a player who is in no room, such as why theirs cannot be opened. */
export function ServerNotice() {
  const text = noticeOutsideRoom.value;
  return text ? (
    <p class="note" role="alert">
      {text}
    </p>
  ) : null;
}
