/** @import { View } from "messages" */

import { counted, draw, element, make } from "../dom.js";

/**
 * The top bar: who plays, whose turn it is, and what is left.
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
    if (isWinner || (player.computer && !player.resigned)) {
      draw(draw(chip, "svg", { "aria-hidden": "true" }), "use", { href: isWinner ? "#i-crown" : "#i-robot" });
    } else {
      chip.appendChild(document.createElement("i")).className = "swatch";
    }
    // Beside the icon, a computer's number is enough to tell it from the others.
    chip.appendChild(name).textContent = player.computer
      ? player.name.replace(/^Computer (?=\d$)/, "No. ")
      : player.name;
    if (player.computer && !player.resigned && view.players.length === 2)
      name.append(make("small", "level", ` ${player.computer}`));
    if (seat === view.room?.seat) name.append(" (you)");
    chip.classList.toggle("own", seat === view.room?.seat);
    chip.classList.toggle("open", view.room?.open.includes(seat) ?? false);
    const remark = player.resigned ? "resigned" : player.computer;
    chip.title = remark ? `${player.name} (${remark})` : player.name;
    return chip;
  });
  element("players").replaceChildren(...chips);
  element("players").classList.toggle("many", chips.length > 2);

  const [least, most] = view.moves_left;
  const bounds = least === most ? counted(most, "move", "moves") : `${least}–${most} moves`;
  element("lives").textContent = counted(view.lives, "life", "lives");
  element("bounds").textContent = view.settings.show_bounds && view.mover !== null ? `${bounds} left` : "";
}
