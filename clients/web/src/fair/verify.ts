import { viewOf } from "../games/registry";
import type { Record as GameRecord } from "../protocol";
import type { DealNote } from "./dealNotes";
import { commitmentTo, Stream, seedFrom } from "./stream";

export interface Check {
  /** Null when this browser cannot tell. */
  passed: boolean | null;
  text: string;
  /** No browser can make this check for this game, so nothing is amiss. */
  elsewhere?: boolean;
}

const check = (passed: boolean | null, yes: string, no: string, unknown = ""): Check => ({
  passed,
  text: passed === null ? unknown : passed ? yes : no,
});

export function verify(record: GameRecord, dealNote?: DealNote): Check[] {
  const { secret, seed } = record;
  if (!secret || !seed || !/^[0-9a-f]{128}$/i.test(secret + seed) || record.deal) {
    return [{ passed: false, text: "The record does not reveal how the deal was made." }];
  }
  const entropy = record.entropy ?? [];
  const opening = dealNote?.opening;
  const redeal = viewOf(record.game).opening?.dealt;
  const included = !!dealNote?.share && entropy.includes(dealNote.share);
  return [
    check(
      dealNote ? commitmentTo(secret) === dealNote.commitment : null,
      "The server's secret is the one that it committed to.",
      "The server's secret is not the one that it committed to.",
      "This browser has no note of the server's commitment.",
    ),
    check(
      included || (dealNote?.accepted ? false : null),
      "Your own random share went into the shuffle.",
      "Your random share was left out of the shuffle.",
      dealNote
        ? "You added no random share to this deal."
        : "This browser has no note of your share.",
    ),
    check(
      seedFrom(secret, entropy) === seed,
      "The seed follows from the secret and the shares.",
      "The seed does not follow from the secret and the shares.",
    ),
    redeal
      ? check(
          opening ? redeal(new Stream(seed), opening) === opening.shown : null,
          "The opening that you were shown follows from the seed.",
          "The opening that you were shown does not follow from the seed.",
          "This browser has no note of the opening.",
        )
      : {
          passed: null,
          text: "To check that the deal follows from the seed, save the record and run playhall review on it.",
          elsewhere: true,
        },
  ];
}
