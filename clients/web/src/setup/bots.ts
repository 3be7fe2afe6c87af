/** Which of the bots on offer suit a table. */
import type { BotOffer } from "../protocol";
import { sentence } from "../text";
import type { Level } from "../types";
import { hasRules, type Table } from "./setup";

export const LEVELS: Level[] = ["easy", "medium", "hard"];

/** Why a bot that plays this game cannot sit at this table, or null if it can. */
export function objection(bot: BotOffer, table: Table) {
  const suits = bot.tables?.some((t) => t.seats === table.seats && hasRules(table, t.rules ?? {}));
  return suits === false ? sentence(bot.needs ?? "it has not learned this table") : null;
}

export const strongestFirst = (bots: BotOffer[], game: string) =>
  bots
    .filter((bot) => bot.games.includes(game))
    .sort((a, b) => (b.strength ?? 0) - (a.strength ?? 0));

/** The strongest suitable bot of this level, or else of the nearest level. */
export function bestBot(bots: BotOffer[], table: Table, level: Level) {
  const distance = (bot: BotOffer) =>
    bot.level ? Math.abs(LEVELS.indexOf(bot.level) - LEVELS.indexOf(level)) : LEVELS.length;
  const suitable = strongestFirst(bots, table.game).filter((bot) => !objection(bot, table));
  return suitable.sort((a, b) => distance(a) - distance(b))[0];
}
