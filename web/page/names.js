/** @import { PlayerView } from "messages" */
/** @import { Message } from "./words.js" */

export const YOU = { code: "you" };

/**
 * A name that the core made up becomes a message, so that a sentence can suit it.
 * @param {PlayerView} player
 * @returns {Message | string}
 */
export function nameOf({ name, computer }) {
  const number = computer && /^Computer (\d)$/.exec(name)?.[1];
  if (number) return { code: "numbered_computer", number: Number(number) };
  return name === "You" ? YOU : name;
}
