/** Decides which line is said next, and which are dropped so that speech keeps up with play. */

/**
 * The kinds of line, the least important first. Each may wait `waitMs` for its turn, and only the
 * newest `kept` of a kind wait at all.
 */
const KINDS = {
  event: { rank: 0, waitMs: 2_000, kept: 1 },
  talk: { rank: 1, waitMs: 10_000, kept: 3 },
  phase: { rank: 2, waitMs: 12_000, kept: 1 },
  call: { rank: 2, waitMs: 8_000, kept: 2 },
  result: { rank: 2, waitMs: 20_000, kept: 1 },
};

export interface Line {
  kind: keyof typeof KINDS;
  text: string;
  /** The bot that says it. Left out when the narrator does. */
  speaker?: { name: string; seat: number };
}

/** Starts to say a line, and calls `done` some time later. Returns a function that stops it. */
export type Say = (line: Line, done: () => void) => () => void;

/** How long a line may go on once a more important one is waiting. */
const GRACE_MS = 2_500;

/** Returns about how long a text takes to say or to read. */
export const durationMs = (text: string) => Math.min(12_000, 700 + 60 * text.length);

const rankOf = (line: Line) => KINDS[line.kind].rank;

export class SpeechQueue {
  private waiting: { line: Line; until: number }[] = [];
  private current: { line: Line; stop(): void; endsBy: number } | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private say: Say) {}

  add(line: Line) {
    const { waitMs, kept } = KINDS[line.kind];
    // Once something more has happened, it is too late to say what everybody should do.
    if (line.kind !== "talk")
      this.waiting = this.waiting.filter((one) => one.line.kind !== "phase");
    this.waiting.push({ line, until: performance.now() + waitMs });
    const alike = this.waiting.filter((one) => one.line.kind === line.kind);
    this.waiting = this.waiting.filter((one) => !alike.slice(0, -kept).includes(one));
    if (!this.current) this.next();
    else if (rankOf(line) > rankOf(this.current.line)) this.endWithin(GRACE_MS);
  }

  /** Falls silent, and forgets what was waiting. */
  clear() {
    this.waiting = [];
    this.next();
  }

  private endWithin(ms: number) {
    if (!this.current || this.current.endsBy <= performance.now() + ms) return;
    this.current.endsBy = performance.now() + ms;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.next(), ms);
  }

  private next() {
    clearTimeout(this.timer);
    const ended = this.current;
    this.current = null;
    ended?.stop();
    const line = this.take();
    if (!line) return;
    const stop = this.say(line, () => this.current?.line === line && this.next());
    this.current = { line, stop, endsBy: Infinity };
    this.endWithin(2 * durationMs(line.text)); // some voices never report the end
  }

  /** Removes and returns the oldest of the most important lines that are still fresh. */
  private take() {
    const fresh = this.waiting.filter(({ until }) => until >= performance.now());
    const top = Math.max(...fresh.map(({ line }) => rankOf(line)));
    const at = fresh.findIndex(({ line }) => rankOf(line) === top);
    // The game is told in order, so only talk may follow a line that came after it.
    this.waiting = fresh.filter(({ line }, i) => i > at || (i < at && line.kind === "talk"));
    return fresh[at]?.line;
  }
}
