/** @import { View } from "messages" */

import { drawSpot, showLives } from "../board/spots.js";
import { draw, element } from "../dom.js";
import { say, tell } from "../words.js";

/** The pictures of the rules that Brussels Sprouts has its own for. */
const CROSS_PICTURES = { line: "arms", "new-dot": "brussels", full: "cross" };

for (const item of element("legend").querySelectorAll("li")) {
  const icon = draw(item, "svg", { viewBox: "-24 -27 48 44", "aria-hidden": "true" });
  const spot = drawSpot(icon);
  spot.setAttribute("class", `spot ${item.dataset.state}`);
  showLives(spot, Number(item.dataset.lives));
  item.prepend(icon);
}

/**
 * Words the rules for the game on the sheet, and names its variations above it.
 * @param {View} view
 */
export function showRules({ setup, forecast, lines }) {
  for (const [usual, own] of Object.entries(CROSS_PICTURES))
    element("rules")
      .querySelector(`[data-picture=${usual}] use`)
      ?.setAttribute("href", `#p-${setup.brussels ? own : usual}`);
  element("legend").hidden = element("to-first-lesson").hidden = setup.brussels;
  element("rule-crossing").textContent = setup.crossing ? say("rules.crossing") : say("rules.no_crossing");
  element("rule-lives").textContent =
    setup.start_lines === setup.new_lines
      ? say(setup.new_lines === 3 ? "rules.three_lines" : "rules.four_lines")
      : say("rules.mixed_lines");
  element("rule-winner").textContent = say(setup.misere ? "rules.last_loses" : "rules.last_wins");
  element("rule-forecast").textContent = tell(forecast ?? "");

  const variations = [
    setup.misere && say("variation.misere"),
    setup.crossing && say("variation.crossing"),
    setup.brussels && say("variation.crosses"),
    setup.start_lines === 4 &&
      !setup.brussels &&
      (setup.new_lines === 4 ? say("variation.four_lines") : say("variation.mixed_lines")),
    setup.move_limit !== null && say("variation.limit", { made: lines.length, limit: setup.move_limit }),
  ].filter(Boolean);
  element("variation").textContent = variations.join(" · ");
  element("variation").hidden = variations.length === 0;
}
