/** Which of the bots on offer suit a table. */
import type { BotOffer, GameOffer, Spectator } from "../protocol";
import { isolated, listed } from "../text";
import type { Level } from "../types";
import { hasRules, type Table } from "./setup";

export const LEVELS: Level[] = ["easy", "medium", "hard"];

/** Why a bot that plays this game cannot sit at this table, or null if it can. */
export function objection({ tables }: BotOffer, table: Table) {
  if (!tables) return null;
  const ofThisSize = tables.filter(({ seats }) => seats === table.seats);
  if (ofThisSize.some(({ rules }) => hasRules(table, rules ?? {}))) return null;
  if (ofThisSize.length || !tables.length) return "It does not play by these rules.";
  const sizes = [...new Set(tables.map(({ seats }) => seats))].sort((a, b) => a - b);
  return `It plays only at tables of ${listed(sizes.map(String))}.`;
}

const levelIn = ({ level, level_games }: BotOffer, game: string) =>
  !level_games || level_games.includes(game) ? level : null;

/** Returns the bots that play this game, each with the level that it has there. */
const strongestFirst = (bots: BotOffer[], game: string) =>
  bots
    .filter((bot) => bot.games.includes(game))
    .map((bot): BotOffer => ({ ...bot, level: levelIn(bot, game) }))
    .sort((a, b) => (b.strength ?? 0) - (a.strength ?? 0));

/** Returns a game's bots in the groups that a menu lists them in. */
export function groupedBots(bots: BotOffer[], game: string) {
  const offers = strongestFirst(bots, game);
  const servers = offers.filter((bot) => !bot.owner);
  return {
    byLevel: LEVELS.flatMap((level) => servers.filter((bot) => bot.level === level)),
    byPlayers: offers.filter((bot) => bot.owner),
    others: servers.filter((bot) => !bot.level),
  };
}

/**
 * Returns the server's bot that fills a table: the strongest of the level nearest to the one
 * wanted, with `random` last. In a game with claims it is the strongest of all unless the player
 * chose a level, because a weak teammate spoils such a game. A preferred bot also comes first until
 * the player chooses a level.
 */
export function defaultBot(
  bots: BotOffer[],
  { claims }: GameOffer,
  table: Table,
  { level, chosen } = { level: "easy" as Level, chosen: false },
) {
  const suited = strongestFirst(bots, table.game).filter(
    (bot) => !bot.owner && !objection(bot, table),
  );
  const usual = suited.find((bot) => bot.preferred) ?? (claims.length ? suited[0] : undefined);
  if (usual && !chosen) return usual;
  const distance = (bot: BotOffer) =>
    bot.level ? Math.abs(LEVELS.indexOf(bot.level) - LEVELS.indexOf(level)) : LEVELS.length;
  const isRandom = (bot: BotOffer) => Number(bot.kind === "random");
  return suited.sort((a, b) => distance(a) - distance(b) || isRandom(a) - isRandom(b))[0];
}

/** Returns a word or two for a seated bot: whose it is, or else its kind and level. */
export function seatNote({ kind }: Spectator, bots: BotOffer[], game: string) {
  const offer = bots.find((bot) => bot.kind === kind);
  if (!offer) return "bot";
  if (offer.owner_name) return `${isolated(offer.owner_name)}'s bot`;
  const level = levelIn(offer, game);
  return level ? `${isolated(offer.kind)}, ${level} bot` : `${isolated(offer.kind)} bot`;
}
