/** @import { Day } from "messages" */

import { fragmentOf } from "../address.js";
import { dateOf } from "../days.js";
import { find } from "../dom.js";
import { say } from "../words.js";
import { copyOnPress } from "./clipboard.js";

/** A longer row of misses would say no more. */
const MOST_MARKS = 9;

const field = find("day-result", HTMLTextAreaElement);
copyOnPress("copy-day", field);

/**
 * How a day's puzzle went, as a text to send. It holds no move.
 * @type {(daily: number, day: Day) => void}
 */
export function showDay(daily, { misses, was_helped }) {
  field.value = say("day.text", {
    date: dateOf(daily, "long"),
    marks: `${"🍂".repeat(Math.min(misses, MOST_MARKS))}${was_helped ? "💡" : ""}🌱`,
    tries: say(was_helped ? "day.helped" : "day.tries", { count: misses + 1 }),
    link: new URL(fragmentOf({ daily }), location.href).href,
  });
}
