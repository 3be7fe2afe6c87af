/** Finds the claim in a plain typed line. Only a whole line matches, so an unclear one has none. */
import type { Claim, Vocabulary } from "./claims";

const EVIL = "evil|bad|sus|suspicious|lying|(?:a|the) (?:spy|liar|traitor|(?:were)?wolf)";
const GOOD = "good|innocent|safe|clean|clear|loyal|honest|human";
const SIDE = `(?: is|'s| was)? (not )?(?:(${EVIL})|${GOOD})`;
const OPINION = "(?:i think |i bet |i reckon )?(?:that )?";
const SIGHTING = "(?:i saw|i checked|i inspected|(?:the )?\\S+ (?:showed|shows|says)(?: me)?)";
const QUESTION = "why|why not|what do you think|who do you suspect|what about you|thoughts";

/** Lower case, with single spaces and no punctuation but apostrophes. */
const plain = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/’/g, "'")
    .replace(/isn't/g, "is not")
    .replace(/[\s.,:;!?@_]+/g, " ")
    .trim();

/** The one seat with this name, or else with this first name. */
function seatNamed(words: string | undefined, { players, seat }: Vocabulary) {
  if (words === "me" || words === "myself") return seat;
  const names = players.map(({ name }) => plain(name));
  const seatsOf = (among: unknown[]) => among.flatMap((name, at) => (name === words ? at : []));
  const whole = seatsOf(names);
  const found = whole.length ? whole : seatsOf(names.map((name) => name.split(" ")[0]));
  return found.length === 1 ? found[0] : undefined;
}

/** "Bo and Cy", "Bo, Cy & me": the longest name is taken at each step. */
function seatsNamed(list: string, known: Vocabulary): number[] | undefined {
  const words = list.split(" ").filter((word) => !["", "and", "&", "+"].includes(word));
  if (!words.length) return [];
  for (let length = words.length; length > 0; length--) {
    const seat = seatNamed(words.slice(0, length).join(" "), known);
    const rest = seat === undefined ? undefined : seatsNamed(words.slice(length).join(" "), known);
    if (seat !== undefined && rest) return [seat, ...rest];
  }
}

function* readings(text: string, known: Vocabulary): Generator<Claim> {
  const line = plain(text);
  const match = (pattern: string) => new RegExp(`^(?:${pattern})$`).exec(line) ?? [];
  const seatIn = (pattern: string) => seatNamed(match(pattern)[1], known);

  const asked = seatIn(`(?:${QUESTION}) (.+)`) ?? seatIn(`(.+?) (?:${QUESTION})`);
  if (asked !== undefined && asked !== known.seat) yield { type: "ask", seat: asked };
  if (text.includes("?")) return; // "Bo is evil?" asserts nothing

  const [, named] = match("(?:i'm|i am|im|my role is) (?:the |an? )?(.+)");
  const role = known.roles.find((one) => plain(one) === named);
  if (role) yield { type: "role", role };

  const openings = [
    ["saw", `${SIGHTING} (?:that )?`],
    ["side", OPINION],
  ] as const;
  for (const [type, opening] of openings) {
    const [, name, not, evil] = match(`${opening}(.+?)${SIDE}`);
    const seat = seatNamed(name, known);
    if (seat !== undefined) yield { type, seat, evil: !!evil !== !!not };
  }
  const trusted = seatIn("i (?:trust|vouch for) (.+)");
  if (trusted !== undefined) yield { type: "side", seat: trusted, evil: false };
  const accused = seatIn("i (?:suspect|accuse|don't trust|do not trust) (.+)");
  if (accused !== undefined) yield { type: "side", seat: accused, evil: true };

  const voted = seatIn("(?:let's )?vote (?:out |for )?(.+?)(?: out)?");
  if (voted !== undefined) yield { type: "vote", seat: voted };
  const team = seatsNamed(match("(?:let's )?(?:send|take|team) (.+)")[1] ?? "", known);
  if (team?.length) yield { type: "team", team: [...new Set(team)].sort((a, b) => a - b) };
}

export const claimIn = (text: string, known: Vocabulary) =>
  [...readings(text, known)].find(({ type }) => known.types.includes(type));
