/** Only the hash is routed, so that the page works under any sub-path. */
import { signal } from "@preact/signals";

const codeInAddress = () => /^#\/room\/(\w+)/.exec(location.hash)?.[1]?.toUpperCase() ?? null;

/** The room that the address names, or null on the home page. */
export const wantedRoom = signal(codeInAddress());

addEventListener("hashchange", () => {
  wantedRoom.value = codeInAddress();
});

export const roomHash = (code: string) => `#/room/${code}`;

export function goTo(code: string | null) {
  if (code === wantedRoom.value) return;
  location.hash = code ? roomHash(code) : "#/";
  wantedRoom.value = code;
}
