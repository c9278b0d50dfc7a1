// The controls for the variations, which the forms for a game and for a class's round both have.

/** @import { Setup } from "messages" */

import { element, find, input, showText } from "../dom.js";
import { say } from "../words.js";

const lines = () => find("lines", HTMLSelectElement);

/** @param {Setup} setup */
export function fillVariations({ misere, crossing, brussels, start_lines, new_lines, by_hand }) {
  for (const [id, isOn] of Object.entries({ misere, crossing, brussels })) input(id).checked = isOn;
  lines().value = brussels ? "3,3" : `${start_lines},${new_lines}`;
  find("variations", HTMLDetailsElement).open = misere || crossing || start_lines === 4 || by_hand;
}

/** A game from a position has neither crosses nor crossing lines. */
export function readVariations(isFromPosition = false) {
  const brussels = input("brussels").checked && !isFromPosition;
  const [start_lines, new_lines] = brussels ? [4, 4] : lines().value.split(",").map(Number);
  const crossing = input("crossing").checked && !isFromPosition && !brussels;
  return { misere: input("misere").checked, crossing, brussels, start_lines, new_lines };
}

/** @param {boolean} brussels */
export function fitFormTo(brussels) {
  showText("spots-label", say(brussels ? "setup.crosses" : "setup.dots"));
  element("crossing-row").hidden = element("lines-row").hidden = brussels;
}
