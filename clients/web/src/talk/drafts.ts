import { room } from "../net/store";
import { stored } from "../storage";

/** By room and channel, so that a half-written line is never shown on, or sent to, another. */
export const drafts = stored<Record<string, string>>("drafts", {}, "sessionStorage");

export const draftKeyOf = (channel: string) => `${room.value?.code} ${channel}`;
