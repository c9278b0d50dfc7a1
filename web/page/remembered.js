/** @import { Settings } from "messages" */

/**
 * What the page notes for itself, for rooms, where no session is the visitor's own.
 * @typedef {object} Notes
 * @property {number} [version]
 * @property {Partial<Settings>} [settings]
 * @property {string} [name] The name last given for a seat.
 * @property {{ room: string, title: string }[]} [rooms] The rooms last visited, latest first.
 */

const KEY = "sprouts";
const VERSION = 1;

/** @type {Notes} They also stand in where the browser stores nothing. */
let notes = {};

/** @returns {Notes} */
export function remembered() {
  try {
    notes = JSON.parse(localStorage.getItem(KEY) ?? "null") ?? notes;
  } catch {}
  return notes;
}

/** @param {Notes} changes */
export function remember(changes) {
  notes = { ...remembered(), ...changes };
  // What a later build has stored is left as it is.
  if ((notes.version ?? VERSION) > VERSION) return;
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...notes, version: VERSION }));
  } catch {}
}
