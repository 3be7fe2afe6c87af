import { serverNotice } from "../net/store";
import { IconButton } from "../ui/Icon";

const dismiss = () => {
  serverNotice.value = null;
};

/** Shows an announcement, or a notice to a player in no room, until it is closed. */
export function ServerNotice() {
  const notice = serverNotice.value;
  return notice ? (
    <div class="server-notice row">
      <p class="grow" role="alert">
        {notice.announcement && <b>Announcement: </b>}
        <bdi>{notice.text}</bdi>
      </p>
      <IconButton icon="cross" label="Dismiss" onClick={dismiss} />
    </div>
  ) : null;
}
