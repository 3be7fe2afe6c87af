/** Which of the bots on offer suit a table. */
import type { BotOffer } from "../protocol";
import { listed } from "../text";
import type { Level } from "../types";
import { hasRules, type Table } from "./setup";

export const LEVELS: Level[] = ["easy", "medium", "hard"];

/** Why a bot that plays this game cannot sit at this table, or null if it can. */
export function objection({ tables }: BotOffer, table: Table) {
  if (!tables) return null;
  const ofThisSize = tables.filter(({ seats }) => seats === table.seats);
  if (ofThisSize.some(({ rules }) => hasRules(table, rules ?? {}))) return null;
  if (ofThisSize.length || !tables.length) return "It has not learned these rules.";
  const sizes = [...new Set(tables.map(({ seats }) => seats))].sort((a, b) => a - b);
  return `It plays only at tables of ${listed(sizes.map(String))}.`;
}

export const levelIn = ({ level, level_games }: BotOffer, game: string) =>
  !level_games || level_games.includes(game) ? level : null;

/** Those that play this game, each with the level that it has there. */
export const strongestFirst = (bots: BotOffer[], game: string) =>
  bots
    .filter((bot) => bot.games.includes(game))
    .map((bot): BotOffer => ({ ...bot, level: levelIn(bot, game) }))
    .sort((a, b) => (b.strength ?? 0) - (a.strength ?? 0));

/** The server's own bots that can sit here, strongest first. A player's bot is never a default. */
export const suitedBots = (bots: BotOffer[], table: Table) =>
  strongestFirst(bots, table.game).filter((bot) => !bot.owner && !objection(bot, table));

/** The strongest suited bot of this level, or else of the nearest. `random` is the last of its own. */
export function botOfLevel(bots: BotOffer[], table: Table, level: Level) {
  const distance = (bot: BotOffer) =>
    bot.level ? Math.abs(LEVELS.indexOf(bot.level) - LEVELS.indexOf(level)) : LEVELS.length;
  const aimless = (bot: BotOffer) => Number(bot.kind === "random");
  return suitedBots(bots, table).sort(
    (a, b) => distance(a) - distance(b) || aimless(a) - aimless(b),
  )[0];
}
