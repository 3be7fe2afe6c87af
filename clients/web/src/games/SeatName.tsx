import type { Player } from "./table";

const segmented = (name: string) => name.match(/\P{M}\p{M}*/gu) ?? [];

/** A name of at most `most` letters, which keeps the part that tells it from the others. */
function shortName(name: string, others: string[], most: number) {
  const letters = segmented(name);
  if (letters.length <= most) return name;
  const sharedWith = (other: string) => {
    const theirs = segmented(other);
    const differs = letters.findIndex((letter, at) => letter !== theirs[at]);
    return differs < 0 ? letters.length : differs;
  };
  const shared = Math.max(0, ...others.map(sharedWith));
  if (shared < most - 2) return `${letters.slice(0, most - 1).join("")}…`;
  const half = Math.floor(most / 2) - 1;
  const tail = Math.min(shared - 1, letters.length - half);
  return `${letters.slice(0, half).join("")}…\u200b${letters.slice(tail, tail + half).join("")}`;
}

interface Props {
  players: Player[];
  seat: number;
  /** How many letters there is room for. */
  most?: number;
}

/** A player's name where there is room for two short lines, and a mark if they are a bot. */
export function SeatName({ players, seat, most }: Props) {
  const { name = "", bot } = players[seat] ?? {};
  const others = players.filter((_, at) => at !== seat).map((other) => other.name);
  return (
    <span class="seat-name" title={name}>
      <bdi>{shortName(name, others, most ?? (bot ? 12 : 16))}</bdi>
      {bot && <i> bot</i>}
    </span>
  );
}
