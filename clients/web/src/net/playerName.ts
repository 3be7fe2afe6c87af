/** The player's name. The server holds it, so what is typed is a draft until it is accepted. */
import { playerScope, stored } from "../storage";

export const NAMELESS = "Guest";

/** The name that the server last gave. It is empty for a player who has chosen none. */
export const name = stored("name", "", playerScope);
export const nameDraft = stored<string | null>("name-draft", null, "sessionStorage");

export const chosenName = () => nameDraft.value?.trim() || name.value.trim() || NAMELESS;
export const hasName = () => chosenName() !== NAMELESS;

export function setSavedName(onServer: string) {
  name.value = onServer === NAMELESS ? "" : onServer;
}

/** A player whom the server knows by no name keeps the one that this browser remembers. */
export function setNameOnWelcome(onServer: string) {
  if (onServer === NAMELESS && name.value) nameDraft.value ??= name.value;
  setSavedName(onServer);
}

let renaming: { draft: string; done: Promise<void> } | null = null;

/** Sends the draft, if there is one, and once only however often it is asked. */
export async function sendNameDraft(rename: (name: string) => Promise<void>) {
  const draft = nameDraft.value;
  if (draft === null) return;
  const wanted = draft.trim();
  if (wanted && wanted !== name.value) {
    if (renaming?.draft !== draft) renaming = { draft, done: rename(wanted) };
    await renaming.done.finally(() => {
      renaming = null;
    });
  }
  if (nameDraft.value === draft) nameDraft.value = null;
}
