/** @import { View } from "messages" */
/** @import { Mood } from "../art.js" */

import { face, icon } from "../art.js";
import { element, make } from "../dom.js";
import { say, tell } from "../words.js";

/**
 * The top bar: who plays, and whose turn it is.
 * @param {View} view
 */
export function showPlayers(view) {
  const chips = view.players.map((player, seat) => {
    const [chip, name] = [document.createElement("li"), document.createElement("span")];
    const isWinner = view.result?.winners.includes(seat) ?? false;
    chip.className = `p${seat}`;
    chip.classList.toggle("winner", isWinner);
    chip.classList.toggle("resigned", player.resigned);
    chip.classList.toggle("thinking", seat === view.mover && view.thinking);
    if (seat === view.mover) chip.setAttribute("aria-current", "true");
    if (player.computer && !player.resigned) chip.append(face(player.computer, moodOf(view, seat)));
    else if (!isWinner) chip.append(make("i", "swatch"));
    if (isWinner) chip.append(icon("crown"));
    // Beside the face, a computer's number is enough to tell it from the others.
    const full = player.name;
    const short =
      player.computer && full.code === "numbered_computer" ? say("players.numbered", full) : tell(full);
    const level = player.computer && say(`level.${player.computer}`);
    const [isOwn, successor] = [seat === ownSeat(view), view.room?.successors[seat]];
    const form = successor ? "players.taken_over" : isOwn && "players.own";
    chip.appendChild(name).textContent = form
      ? say(form, { name: short, successor: isOwn ? { code: "you" } : successor })
      : short;
    if (level && !player.resigned && view.players.length === 2)
      name.append(make("small", "level", ` ${level}`));
    chip.classList.toggle("own", isOwn);
    chip.classList.toggle("open", view.room?.open.includes(seat) ?? false);
    const title = player.is_out_of_time
      ? "players.out_of_time"
      : player.resigned
        ? "players.resigned"
        : level && "players.with_level";
    chip.title = title ? say(title, { name: full, level }) : tell(full);
    return chip;
  });
  element("players").replaceChildren(...chips);
  element("players").classList.toggle("many", chips.length > 2);
}

/**
 * The seat that is "you" in a room. Two pupils on one tablet go by their names.
 * @param {Pick<View, "room">} view
 */
export const ownSeat = ({ room }) => (room?.seats.length === 1 ? room.seats[0] : null);

/**
 * A character's mood. It follows only the turn and the result, which are there for all to see.
 * @type {(view: View, seat: number) => Mood}
 */
export function moodOf({ result, mover, thinking }, seat) {
  if (result) return result.winners.includes(seat) ? "glad" : result.winners.length > 0 ? "amazed" : "calm";
  return thinking && mover === seat ? "thinking" : "calm";
}
