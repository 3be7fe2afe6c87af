import { beforeEach, expect, test, vi } from "vitest";
import { cast, usableVoices } from "../src/speech/casting";
import { type Line, SpeechQueue } from "../src/speech/queue";

beforeEach(() => void vi.useFakeTimers());

/** A queue whose voice takes `ms` over each line, or never ends one. */
function listening(ms?: number) {
  const said: string[] = [];
  const queue = new SpeechQueue((line, done) => {
    said.push(line.text);
    const timer = ms === undefined ? undefined : setTimeout(done, ms);
    return () => clearTimeout(timer);
  });
  const add = (kind: Line["kind"], ...texts: string[]) => {
    for (const text of texts) queue.add({ kind, text });
  };
  return { said, queue, add };
}

test("the game is told in order, and talk waits for it", () => {
  const { said, add } = listening(500);
  add("call", "dawn");
  add("talk", "hello");
  add("call", "vote");
  add("phase", "night");
  vi.runAllTimers();
  expect(said).toEqual(["dawn", "vote", "night", "hello"]);
});

test("only the newest lines of a kind wait", () => {
  const { said, add } = listening(500);
  add("event", "one", "two", "three");
  vi.runAllTimers();
  expect(said).toEqual(["one", "three"]);
});

test("an event is not told after the call that followed it", () => {
  const { said, add } = listening(500);
  add("event", "one", "two");
  add("call", "pick two");
  vi.runAllTimers();
  expect(said).toEqual(["one", "pick two"]);
});

test("the last vote is told before the result, and a phase that is over is not", () => {
  const { said, add } = listening(3_000);
  add("call", "the first day dawns in the village");
  add("phase", "now vote");
  add("call", "Bo is voted out");
  add("result", "Ada wins");
  vi.runAllTimers();
  expect(said.slice(1)).toEqual(["Bo is voted out", "Ada wins"]);
});

test("a line that has waited too long is dropped", () => {
  const { said, add } = listening(3_000);
  add("call", "a call that takes three seconds");
  add("event", "stale");
  vi.runAllTimers();
  expect(said).toHaveLength(1);
});

test("the result cuts a long speech short", () => {
  const { said, add } = listening(20_000);
  add("talk", "word ".repeat(100));
  add("result", "Ada wins");
  vi.advanceTimersByTime(2_500);
  expect(said[1]).toBe("Ada wins");
});

test("a voice that never ends a line holds nothing up", () => {
  const { said, add } = listening();
  add("call", "pick two", "last card");
  vi.advanceTimersByTime(2_500);
  expect(said).toEqual(["pick two", "last card"]);
});

test("after a flood it is soon silent, and has said the latest call", () => {
  const { said, add } = listening(2_000);
  for (let at = 0; at < 300; at++) {
    add((["event", "talk", "call"] as const)[at % 3] ?? "event", `line ${at}`);
    vi.advanceTimersByTime(100);
  }
  vi.advanceTimersByTime(12_000);
  expect(vi.getTimerCount()).toBe(0);
  expect(said).toContain("line 299");
});

test("clearing forgets what waits", () => {
  const { said, queue, add } = listening(500);
  add("call", "one", "two");
  queue.clear();
  vi.runAllTimers();
  expect(said).toEqual(["one"]);
});

test("only local voices are used, and English ones if there are any", () => {
  const voice = (name: string, lang: string, localService = true) => {
    return { name, lang, localService, default: false };
  };
  const [cloud, french] = [voice("Cloud", "en-US", false), voice("Amélie", "fr-CA")];
  const english = voice("Daniel", "en-GB");
  expect(usableVoices([cloud, french, voice("Bells", "en-US"), english])).toEqual([english]);
  expect(usableVoices([cloud, french])).toEqual([french]);
  expect(usableVoices([cloud])).toEqual([]);
});

test.each([1, 2, 5, 30])("with %i voices, the narrator and twenty seats all differ", (count) => {
  const voices = [...Array(count).keys()];
  const seats = [undefined, ...Array(20).keys()];
  expect(new Set(seats.map((seat) => JSON.stringify(cast(voices, seat)))).size).toBe(21);
});
