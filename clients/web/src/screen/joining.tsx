/** How to get into the room, and who is in it without a seat. */
import type { Room } from "../protocol";
import { roomHash } from "../route";
import { isolated, listed } from "../text";
import { addressOf, isLoopback, QrCode } from "../ui/links";

const linkTo = (code: string) => addressOf(roomHash(code));

/** Returns the address to type on a phone, or null if only this computer can reach the server. */
export function addressToType(code: string) {
  const link = linkTo(code);
  const scheme = link.protocol === "https:" ? "https://" : "";
  return isLoopback(link) ? null : scheme + link.host + link.pathname.replace(/\/$/, "");
}

export const RoomQrCode = ({ code }: { code: string }) => (
  <QrCode text={linkTo(code).href} label="QR code of the room's link" />
);

/** Returns a sentence on who has asked for a seat, or else on who is watching. It may be empty. */
export function unseated({ spectators, want_seats, host }: Room) {
  const present = spectators.filter(({ connected, bot }) => connected && !bot);
  const asking = present.filter(({ player }) => want_seats?.includes(player));
  const people = asking.length ? asking : present.filter(({ player }) => player !== host);
  if (!people.length) return "";
  const names = people.map(({ name }) => isolated(name));
  const who = names.length > 2 ? `${names.length} people` : listed(names);
  const state = asking.length ? "waiting for a seat" : "watching";
  return `${who} ${names.length > 1 ? "are" : "is"} ${state}.`;
}
