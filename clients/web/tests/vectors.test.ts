/** What both clients work out for themselves. The terminal's tests run the same vectors. */
import { expect, test, vi } from "vitest";
import bots from "../../../tests/clients/vectors/bots.json";
import pace from "../../../tests/clients/vectors/pace.json";
import setup from "../../../tests/clients/vectors/setup.json";
import whot from "../../../tests/clients/vectors/whot.json";
import { FORCED_PASS_MS } from "../src/games/whot/Hand";
import { suspendedBy } from "../src/games/whot/lastActions";
import { afterEvent } from "../src/games/whot/midMove";
import type {
  BotOffer,
  GameOffer,
  Played,
  Spectator,
  WhotRules,
  WhotState,
  WhotTable,
} from "../src/protocol";
import { defaultBot, groupedBots, seatNote } from "../src/setup/bots";
import { CLOCK_SECONDS, matchingPreset, newSetup } from "../src/setup/setup";
import { longestBacklogMs } from "../src/table/backlog";
import type { Rules } from "../src/types";

// The games' screens need a browser, and the vectors' made-up games have none.
vi.mock("../src/games/registry", () => ({ viewOf: () => ({}) }));

const offers = bots.offers as BotOffer[];
const spies = {
  game: "spies",
  options: setup.options,
  presets: setup.presets,
} as unknown as GameOffer;

test("the constants", () => {
  expect(FORCED_PASS_MS).toBe(pace.forced_pass_ms);
  expect(CLOCK_SECONDS).toEqual(setup.clock_seconds);
});

test.each(pace.backlogs)("the longest backlog: $case", ({ prompt, ms }) => {
  expect(longestBacklogMs(prompt)).toBe(ms);
});

test.each(bots.defaults)("the default bot: $case", ({ game, claims, seats, rules, bot }) => {
  const table = { game, seats, rules: rules as Rules };
  expect(defaultBot(offers, { claims } as GameOffer, table)?.kind ?? null).toBe(bot);
});

test.each(bots.menus)("the order of bots: $game", ({ game, kinds }) => {
  const listed = Object.values(groupedBots(offers, game)).flat();
  expect(listed.map(({ kind }) => kind)).toEqual(kinds);
});

test.each(bots.seat_notes)("the note beside a seated bot: $note", ({ kind, game, note }) => {
  expect(seatNote({ kind } as Spectator, offers, game)).toBe(note);
});

test.each(setup.new_tables)("the rules of a new table: $seats seats", ({ seats, rules }) => {
  expect(newSetup(spies, seats).rules).toEqual(rules);
});

test.each(setup.matches)("the preset that a room plays by: $case", ({ seats, rules, preset }) => {
  expect(matchingPreset(spies, { game: "spies", seats, rules })?.name ?? null).toBe(preset);
});

test.each(whot.suspensions)("who is suspended: $case", ({ played, hands, out, rules, seats }) => {
  const table = { ...whot.table, hands, out } as WhotTable;
  expect(suspendedBy(played as Played, table, rules as WhotRules)).toEqual(seats);
});

test.each(whot.partial_moves)("the table in the middle of a move: $case", ({ event, changes }) => {
  const state = { table: whot.table as WhotTable, events: [event], private: null } as WhotState;
  const { table } = afterEvent(state, event as WhotState["events"][number], state);
  expect(table).toEqual({ ...whot.table, ...changes });
});
