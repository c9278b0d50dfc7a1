/** @import { Level } from "messages" */

import { say } from "./words.js";

/** @type {Level[]} The opponents, weakest first. */
export const LADDER = ["beginner", "easy", "medium", "hard", "perfect"];

/** @param {Level} level */
export const nameOf = (level) =>
  say("players.with_level", { name: say(`character.${level}`), level: say(`level.${level}`) });
