/** One WebSocket that reopens itself, and pairs requests with their answers. */
import type { Message, Request } from "../types";

const FINAL_CODES = [4001, 4002];
const PING_EVERY_MS = 15_000;
export const TIMEOUT_MS = 8_000;
const URGENT_TIMEOUT_MS = 4_000;
const LONGEST_RETRY_MS = 4_000;

export const socketUrl = () => new URL("ws", location.href).href.replace(/^http/, "ws");

export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const offline = () => new Refusal("offline", "you are not connected just now; try again shortly");

interface Listener {
  opened(): void;
  received(message: Message): void;
  /** `finalClose` is given when the socket will stay closed. */
  closed(finalClose?: CloseEvent): void;
}

export class ReconnectingSocket {
  private socket?: WebSocket;
  private waiting = new Map<number, { resolve(): void; reject(why: Refusal): void }>();
  private nextId = 1;
  private failures = 0;
  private retry?: number;
  private watchdog?: number;
  private httpCheck?: AbortController;

  constructor(private listener: Listener) {
    setInterval(() => this.probe(), PING_EVERY_MS);
    // A phone that wakes or changes network may hold a socket that only looks open.
    addEventListener("online", () => this.check());
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
  }

  /** Test an open socket, or cut short the pause before the next. */
  check() {
    if (this.retry === undefined) this.probe();
    else this.openWhenReachable();
  }

  open() {
    this.discard();
    const socket = new WebSocket(socketUrl());
    this.socket = socket;
    this.startWatchdog();
    socket.onopen = () => this.listener.opened();
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = (event) => {
      if (!FINAL_CODES.includes(event.code)) return this.reopen();
      this.discard();
      this.listener.closed(event);
    };
  }

  /** Give up this socket, and try another after a pause that grows. */
  reopen() {
    this.discard();
    this.listener.closed();
    const pause = Math.min(LONGEST_RETRY_MS, 250 * 2 ** this.failures++);
    this.retry = setTimeout(() => this.openWhenReachable(), pause * (0.5 + Math.random() / 2));
  }

  /** Open only once HTTP answers: Firefox delays a socket by up to a minute after many failures. */
  private async openWhenReachable() {
    this.discard();
    this.httpCheck = new AbortController();
    const { signal } = this.httpCheck;
    this.startWatchdog();
    const request = fetch("icon.svg", { method: "HEAD", cache: "no-store", signal });
    const response = await request.catch(() => null);
    if (signal.aborted) return;
    if (response?.ok) this.open();
    else this.reopen();
  }

  ask(request: Request): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.socket?.readyState !== WebSocket.OPEN) return reject(offline());
      const id = this.nextId++;
      this.waiting.set(id, { resolve, reject });
      this.socket.send(JSON.stringify({ ...request, id }));
    });
  }

  /** Asks for something that a clock is running for, and gives up a silent socket sooner. */
  askUrgently(request: Request) {
    if (this.socket?.readyState === WebSocket.OPEN) {
      clearTimeout(this.watchdog);
      this.watchdog = setTimeout(() => this.reopen(), URGENT_TIMEOUT_MS);
    }
    return this.ask(request);
  }

  private receive(message: Message) {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
    if (message.type === "welcome" || message.type === "showing") this.failures = 0;
    const isAnswer = message.type === "ok" || message.type === "error";
    if (!isAnswer || message.id == null) return this.listener.received(message);
    const asker = this.waiting.get(message.id);
    this.waiting.delete(message.id);
    if (message.type === "ok") asker?.resolve();
    else asker?.reject(new Refusal(message.code, message.message));
  }

  /** A page cannot see ping frames, so it asks for a sign of life itself. */
  private probe() {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.startWatchdog();
    this.ask({ type: "ping" }).catch(() => {});
  }

  private startWatchdog() {
    this.watchdog ??= setTimeout(() => this.reopen(), TIMEOUT_MS);
  }

  /** Close, and stay closed until `open`. */
  discard() {
    this.httpCheck?.abort();
    clearTimeout(this.retry);
    clearTimeout(this.watchdog);
    this.retry = this.watchdog = undefined;
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = undefined;
    }
    for (const asker of this.waiting.values()) asker.reject(offline());
    this.waiting.clear();
  }
}
