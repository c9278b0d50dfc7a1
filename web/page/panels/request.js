/** @import { Message, RoomCommand, RoomRequest, RoomView } from "messages" */

import { button, element, showText } from "../dom.js";
import { onPress } from "../press.js";
import { say } from "../words.js";

/** @type {(agrees: boolean) => void} */
let answer = () => {};
onPress(button("agree"), () => answer(true));
onPress(button("disagree"), () => answer(false));

/**
 * What a player of the room asks for, or else how the visitor's own last request ended.
 * @type {(room: RoomView, names: Message[], ask: (command: RoomCommand) => void) => void}
 */
export function showRequest({ request, answered, seats, serial }, names, ask) {
  answer = (agrees) => ask({ type: "consent", serial, agrees });
  const ended = answered.find(({ by }) => seats.includes(by));
  const isOwn = request !== null && seats.includes(request.by);
  const isAsked = request?.waiting.some((seat) => seats.includes(seat)) ?? false;
  const open = isAsked || !ended ? request : null;
  element("request").hidden = !open && !ended;
  if (open && (isAsked || seats.length === 0)) showText("request-text", question(open, names));
  else if (open)
    showText("request-text", say("request.waiting", { names: open.waiting.map((seat) => names[seat]) }));
  else if (ended) showText("request-text", ending(ended, names));
  button("agree").hidden = !isAsked;
  button("disagree").hidden = !isAsked && !isOwn && !ended;
  showText("disagree-text", say(isAsked ? "request.no" : open ? "action.cancel" : "request.ok"));
}

/** @type {(request: RoomRequest, names: Message[]) => string} */
function question({ wish, by }, names) {
  const name = names[by];
  return typeof wish === "string"
    ? say(`wish.${wish}`, { name })
    : say("wish.free", { name, gone: names[wish.free] });
}

/** @type {(request: RoomRequest, names: Message[]) => string} */
function ending({ refuser, passed_over_by }, names) {
  if (refuser !== null) return say("request.refused", { name: names[refuser] });
  return passed_over_by === undefined
    ? say("request.lapsed")
    : say("request.passed_over", { name: names[passed_over_by] });
}
