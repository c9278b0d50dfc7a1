import { draw, set } from "../dom.js";
import { say } from "../words.js";

/** The pixels beside the axes: left, top, right and bottom. */
const [LEFT, TOP, RIGHT, BOTTOM] = [58, 14, 84, 52];

/** The least pixels between two numbers on an axis. */
const TICK = 24;

/**
 * "3n − 1".
 * @param {[number, number]} bound
 */
const formula = ([slope, offset]) =>
  `${slope}n${offset === 0 ? "" : ` ${offset < 0 ? "−" : "+"} ${Math.abs(offset)}`}`;

/**
 * Moves against starting dots, with a disc for each pair that says how many games it stands for. The axes follow the
 * games alone, so that they give no bound away.
 * @type {(plot: SVGSVGElement, games: [number, number][], bounds: [number, number][], name: string) => void}
 */
export function drawPlot(plot, games, bounds, name) {
  const { width, height } = plot.getBoundingClientRect();
  plot.replaceChildren();
  if (width === 0) return;
  set(plot, { viewBox: `0 0 ${width} ${height}` });
  const [dots, moves] = [4, 8].map((least, axis) => 1 + Math.max(least, ...games.map((game) => game[axis])));
  const [across, up] = [(width - LEFT - RIGHT) / dots, (height - TOP - BOTTOM) / moves];
  /** @type {(dots: number, moves: number) => { x: number, y: number }} */
  const at = (dots, moves) => ({ x: LEFT + dots * across, y: height - BOTTOM - moves * up });
  /** @type {(words: string | number, attributes: Record<string, string | number>) => void} */
  const write = (words, attributes) => draw(plot, "text", attributes).append(String(words));
  /** @type {(from: { x: number, y: number }, to: { x: number, y: number }, kind: string) => unknown} */
  const line = (from, to, kind) =>
    draw(plot, "path", { class: kind, d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
  const stride = (/** @type {number} */ pixels) =>
    [1, 2, 5, 10, 20].find((step) => step * pixels >= TICK) ?? 50;

  for (let n = 0; n <= dots; n += stride(across)) {
    line(at(n, 0), at(n, moves), n === 0 ? "axis" : "grid");
    write(n, { x: at(n, 0).x, y: height - BOTTOM + 16 });
  }
  for (let n = 0; n <= moves; n += stride(up)) {
    line(at(0, n), at(dots, n), n === 0 ? "axis" : "grid");
    write(n, { x: LEFT - 16, y: at(0, n).y });
  }
  write(name, { class: "name", x: at(dots / 2, 0).x, y: height - 12 });
  write(say("column.moves"), { class: "name", transform: `translate(12 ${at(0, moves / 2).y}) rotate(-90)` });

  for (const [index, [slope, offset]] of bounds.entries()) {
    const last = Math.min(dots, (moves - offset) / slope);
    const end = at(last, slope * last + offset);
    line(at(1, slope + offset), end, `bound p${index}`);
    write(formula([slope, offset]), { class: `formula p${index}`, x: end.x + 10, y: end.y + 4 });
  }

  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const game of games) counts.set(String(game), (counts.get(String(game)) ?? 0) + 1);
  for (const [game, count] of counts) {
    const [n, length] = game.split(",").map(Number);
    const [{ x, y }, r] = [at(n, length), Math.min(Math.max(up / 2, 8), 16)];
    draw(plot, "circle", { cx: x, cy: y, r });
    write(count, { class: "count", x, y, "font-size": 1.15 * r });
  }
}
