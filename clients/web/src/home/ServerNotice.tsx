import { serverNotice } from "../net/store";
import { IconButton } from "../ui/Icon";

const dismiss = () => {
  serverNotice.value = null;
};

/** An operator's announcement, or the server's word to a player in no room. It stays until closed. */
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
