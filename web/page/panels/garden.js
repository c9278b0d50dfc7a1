/** @import { Level, Place, Stop } from "messages" */

import { face, icon, picture } from "../art.js";
import { TINTS } from "../board/washes.js";
import { element, find, make, set } from "../dom.js";
import { say, tell } from "../words.js";

/**
 * The path of lessons, puzzles and opponents, with a plant at each stop that grows as it is done.
 * @type {(stops: Stop[], begin: (place: Place) => void, play: (level: Level) => void) => void}
 */
export function showGarden(stops, begin, play) {
  const columns = innerWidth < 600 ? 3 : 5;
  const next = stops.findIndex(({ done, needed }) => done < needed);
  const cells = stops.map((_, index) => {
    const [row, along] = [Math.floor(index / columns), index % columns];
    return [row % 2 ? columns - 1 - along : along, row];
  });
  const items = stops.map((stop, index) => {
    const [item, start] = [make("li", `tint-${index % TINTS}`), stopButton(stop)];
    item.style.gridArea = `${cells[index][1] + 1} / ${cells[index][0] + 1}`;
    if (index === next) start.setAttribute("aria-current", "step");
    start.addEventListener("click", () =>
      stop.opponent ? play(stop.opponent) : stop.place && begin(stop.place),
    );
    item.append(start);
    return item;
  });
  element("garden").style.setProperty("--columns", String(columns));
  element("stops").replaceChildren(...items);
  drawPath(cells, columns);
  items[next]?.scrollIntoView({ block: "nearest" });
}

/** @param {Stop} stop */
function stopButton({ title, done, needed, opponent, place }) {
  const [start, plot] = [make("button", done === needed ? "done" : ""), make("i", "plot")];
  const stage = done === needed ? 3 : Math.min(Math.ceil((3 * done) / needed), 2);
  plot.append(
    picture(`plant-${stage}`),
    opponent ? face(opponent) : icon(place && "lesson" in place ? "book" : "puzzle"),
  );
  start.append(plot, make("span", "", tell(title)));
  const tally = say(opponent ? "learn.wins" : "learn.solved", { solved: done, total: needed });
  if (done === needed) start.ariaLabel = say("learn.done", { title });
  else if (needed > 1) start.append(" ", make("small", "", tally));
  return start;
}

/** @type {(cells: number[][], columns: number) => void} */
function drawPath(cells, columns) {
  const steps = cells.slice(1).map(([x, y], index) => {
    const bulge = x === 0 ? -0.6 : 0.6;
    return y === cells[index][1] ? `L${x} ${y}` : `C${x + bulge} ${y - 1} ${x + bulge} ${y} ${x} ${y}`;
  });
  const picture = find("garden-path", SVGSVGElement);
  set(picture, { viewBox: `-0.5 -0.36 ${columns} ${Math.ceil(cells.length / columns)}` });
  for (const path of picture.children) set(path, { d: `M0 0${steps.join("")}` });
}
