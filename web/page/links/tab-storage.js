/** @import { Command } from "messages" */

/**
 * What one tab keeps through a reload.
 * @typedef {object} TabState
 * @property {number} [version]
 * @property {string} [bookmark] Its place among the player's own games.
 * @property {{ at: string, commands: Command[] }} [move] A move that is begun, and the room, game and stamp that it is for.
 * @property {string} [task] The class and the number of the last task that it was sent to.
 */

const KEY = "sprouts";
const VERSION = 1;

/** @returns {TabState} */
export function tabState() {
  try {
    const state = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return state.version === VERSION ? state : {};
  } catch {
    return {};
  }
}

/** @param {TabState} changes */
export function keepInTab(changes) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...tabState(), ...changes, version: VERSION }));
  } catch {}
}
