// Brussels Sprouts is a joke: no move matters. Whatever would tell is held back until this player has played a game out.

/** @import { Event as SessionEvent, Findings, View } from "messages" */

import { address } from "./address.js";
import { remember, remembered } from "./remembered.js";

/** Whether the game on the board is one of Brussels Sprouts. */
let isBrussels = false;
let isInClass = false;

export const knowsJoke = () => remembered().knows_joke === true || address().review?.isTeachers === true;

/**
 * Whether the view has a game of Brussels Sprouts in which no line is left to draw.
 * @param {View} view
 */
export const isPlayedOut = ({ setup, result, spots }) =>
  setup.brussels && result !== null && spots.every((spot) => spot.reach.length === 0);

/**
 * The event as this player may see it.
 * @param {SessionEvent} event
 * @returns {SessionEvent}
 */
export function keepingJoke(event) {
  if (event.type === "view") {
    const { view } = event;
    [isBrussels, isInClass] = [view.setup.brussels, view.room?.is_in_class ?? false];
    if (isPlayedOut(view) && !view.review && view.room?.seat !== null) remember({ knows_joke: true });
  }
  // In a class the telling is left to the teacher.
  if (!isBrussels || (knowsJoke() && !isInClass)) return event;
  if (event.type === "view") return { ...event, view: silentView(event.view) };
  return event.type === "findings" ? { ...event, findings: silentFindings(event.findings) } : event;
}

/** @type {(view: View) => View} */
const silentView = (view) => ({
  ...view,
  forecast: null,
  verdict: null,
  moves_left: [0, 0],
  hint: view.hint?.verdict ? { ...view.hint, verdict: { code: "", key: "joke.hint" } } : view.hint,
});

/** @type {(findings: Findings) => Findings} */
const silentFindings = ({ winners, options, tally, ...rest }) => ({
  ...rest,
  verdict: { code: "", key: "joke.verdict" },
  reason: { code: "", key: "joke.reason" },
  winners: winners.map(() => null),
  mistakes: [],
  options: options.map((option) => ({ ...option, wins: null })),
  tally: [0, tally[0] + tally[1] + tally[2], 0],
});
