/** The seed and its stream of numbers, as docs/records.md specifies them. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const WORD_RANGE = 2 ** 32;

function bigEndian(value: number, length: number) {
  const bytes = new Uint8Array(length);
  new DataView(bytes.buffer).setUint32(length - 4, value);
  return bytes;
}

export const commitmentTo = (secret: string) => bytesToHex(sha256(hexToBytes(secret)));

export function seedFrom(secret: string, entropy: string[]) {
  const parts = [hexToBytes(secret), ...entropy.map(utf8ToBytes)];
  const joined = concatBytes(...parts.flatMap((part) => [bigEndian(part.length, 4), part]));
  return bytesToHex(sha256(joined));
}

export class Stream {
  private blocks = 0;
  private words: number[] = [];

  constructor(private seed: string) {}

  below(bound: number) {
    const limit = WORD_RANGE - (WORD_RANGE % bound);
    let word = this.word();
    while (word >= limit) word = this.word();
    return word % bound;
  }

  shuffled<T>(items: readonly T[]) {
    const order = [...items];
    for (let place = order.length - 1; place > 0; place--) {
      const other = this.below(place + 1);
      [order[place], order[other]] = [order[other] as T, order[place] as T];
    }
    return order;
  }

  private word() {
    if (!this.words.length) {
      const block = sha256(concatBytes(hexToBytes(this.seed), bigEndian(this.blocks++, 8)));
      const view = new DataView(block.buffer, block.byteOffset);
      this.words = Array.from({ length: 8 }, (_, at) => view.getUint32(at * 4));
    }
    return this.words.shift() as number;
  }
}
