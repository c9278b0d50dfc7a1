/** @import { Level } from "messages" */
/** @import { Point } from "./geometry.js" */

import { draw, set } from "../dom.js";
import { clamp } from "./geometry.js";

/** The picture for a refusal, by its code or its key. */
const PICTURES = new Map(
  Object.entries({
    crossing: ["crosses_line", "crosses_itself", "lines_in_the_way", "cannot_go_round", "no_arm_here"],
    through: ["through_dot"],
    full: ["dot_is_full"],
    loop: ["loop_needs_two"],
    stranded: ["board.stranded", "game_is_over"],
    dots: ["start_on_a_dot", "end_on_a_dot", "line_too_short"],
    plant: ["board.finish_first"],
    wait: ["not_your_turn", "computers_turn", "board.wait", "board.waited", "board.too_soon"],
  }).flatMap(([picture, codes]) => codes.map((code) => [code, picture])),
);

/** The radius of a sign, and how far it stands from its place, clear of a finger. */
const RADIUS = 29;
const STAND_OFF = 62;

/** @typedef {{ seat: number, level: Level | null }} Player */

/** A round picture that says, without words, why something was refused. */
export class Sign {
  #element;

  /** @param {Element} parent */
  constructor(parent) {
    this.#element = draw(parent, "g", { class: "sign", "aria-hidden": "true" });
  }

  /** @type {(code: string, player?: Player) => void} */
  show(code, player) {
    const picture = PICTURES.get(code) ?? "no";
    this.clear();
    const face = draw(this.#element, "g", {
      class: player ? `p${player.seat} whose` : "",
      "data-sign": picture,
    });
    draw(face, "circle", { class: "disc", r: RADIUS });
    const box = { x: -25, y: -27, width: 50, height: 50 };
    if (player?.level) {
      for (const id of [`body-${player.level}`, "mood-thinking"])
        draw(face, "use", { href: `#${id}`, ...box });
      draw(face, "circle", { class: "disc", cx: 24, cy: 18, r: 14 });
    }
    draw(face, "use", {
      href: `#sign-${picture}`,
      transform: player?.level ? "translate(24 18) scale(.55)" : "scale(1)",
    });
  }

  clear() {
    this.#element.replaceChildren();
  }

  /**
   * Stands it above a place on the screen, or below where there is no room.
   * @type {(at: Point, screen: Point) => void}
   */
  place([x, y], [width, height]) {
    const margin = RADIUS + 12;
    const top = y - STAND_OFF < margin ? y + STAND_OFF : y - STAND_OFF;
    const at = [clamp(x, margin, width - margin), clamp(top, margin, height - margin)];
    set(this.#element, { transform: `translate(${at.map(Math.round)})` });
  }
}
