// A day is counted from the start of 1970, by the calendar on the player's own wall.

import { LOCALE } from "./words.js";

const DAY_MS = 86_400_000;

export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/** @param {number} day */
export const isoDate = (day) => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** @param {string} iso such as 2027-01-31 */
export function dayOf(iso) {
  const day = Date.parse(iso) / DAY_MS;
  return day >= 0 && isoDate(day) === iso ? day : null;
}

/** @type {(day: number, dateStyle: "medium" | "long") => string} */
export const dateOf = (day, dateStyle) =>
  new Date(day * DAY_MS).toLocaleDateString(LOCALE, { dateStyle, timeZone: "UTC" });
