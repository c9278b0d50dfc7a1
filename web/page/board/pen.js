/** @import { Command, View } from "messages" */
/** @import { Point } from "./geometry.js" */

import { clamp, crossing, distance, nearestOn, round } from "./geometry.js";

/** The engine's limit on the points of a stroke. */
export const MAX_POINTS = 20_000;
const CELL = 40_000;

/** @typedef {{ ends: [Point, Point], mile: number }} Obstacle a segment, and how far along the stroke it lies */
/** @typedef {{ reach: number, radius: number, pixel: number }} Sizes in the sheet's units */

/**
 * A stroke being drawn. It warns of a crossing at once, but only as advice: the engine judges the stroke.
 */
export class Pen {
  #view;
  #sizes;
  /** @type {Point[]} */
  #points = [];
  /** @type {Map<number, Obstacle[]>} */
  #cells = new Map();
  #mile = 0;
  /** @type {Point | null} A fault so near a spot that it is forgiven if the stroke ends there. */
  #doubt = null;
  /** @type {Point | null} Where the stroke first went wrong. */
  fault = null;
  /** Whether it has left its spot. */
  hasLeft = false;
  /** @type {Point[]} */
  ink = [];

  /**
   * @param {View} view
   * @param {number} from
   * @param {Sizes} sizes
   */
  constructor(view, from, sizes) {
    this.#view = view;
    this.#sizes = sizes;
    this.from = from;
    for (const { path } of view.setup.crossing ? [] : [...view.given, ...view.lines]) {
      for (let index = 1; index < path.length; index++)
        this.#file({ ends: [path[index - 1], path[index]], mile: -Infinity });
    }
  }

  /** @param {Point} place */
  add(place) {
    const { sheet, spots } = this.#view;
    const point = round([clamp(place[0], 0, sheet[0]), clamp(place[1], 0, sheet[1])]);
    const [last, start] = [this.#points.at(-1), spots[this.from].at];
    if (last && distance(last, point) < this.#sizes.pixel) return;
    if (this.#points.length === MAX_POINTS) this.#points = this.#points.filter((_, index) => index % 2 === 0);
    this.#points.push(point);
    // A stroke from a cross may begin far out, on the tip of an arm.
    const home = this.#view.setup.brussels ? this.#points[0] : start;
    this.hasLeft ||= distance(point, home) > 1.2 * this.#sizes.reach;
    // Inside its spot the ink runs straight from the centre, as the finished line will.
    if (this.hasLeft) this.ink.push(point);
    else this.ink = home === start ? [start, point] : [start, ...this.#points];
    if (last && this.hasLeft && !this.fault) this.#watch(last, point);
  }

  get points() {
    return this.#points;
  }

  /** @returns {Command} */
  get command() {
    const { reach, radius } = this.#sizes;
    return {
      type: "stroke",
      from: this.from,
      points: this.#points,
      reach: Math.round(reach),
      radius: Math.round(radius),
    };
  }

  /** @type {(a: Point, b: Point) => void} */
  #watch(a, b) {
    const [{ reach, radius }, { spots, setup }] = [this.#sizes, this.#view];
    /** @type {(p: Point) => boolean} */
    const isAtStart = (p) => this.#mile < reach && distance(p, spots[this.from].at) <= reach;
    const earlier = this.#keys([a, b])
      .flatMap((key) => this.#cells.get(key) ?? [])
      .filter(({ mile }) => mile < this.#mile - reach);
    const hits = [
      ...spots.map((spot) => spot.at).filter((at) => distance(nearestOn([a, b], at), at) < 0.7 * radius),
      ...earlier.flatMap(({ ends }) => [crossing(a, b, ...ends)].filter((hit) => hit !== null)),
    ];
    for (const hit of hits.filter((hit) => !isAtStart(hit))) {
      if (spots.some((spot) => spot.lives > 0 && distance(spot.at, hit) < reach)) this.#doubt ??= hit;
      else this.fault ??= this.#doubt ?? hit;
    }
    if (this.#doubt && distance(this.#doubt, b) > 2 * reach) this.fault ??= this.#doubt;
    this.#mile += distance(a, b);
    if (!setup.crossing) this.#file({ ends: [a, b], mile: this.#mile });
  }

  /** @param {Obstacle} obstacle */
  #file(obstacle) {
    for (const key of this.#keys(obstacle.ends)) {
      if (!this.#cells.get(key)?.push(obstacle)) this.#cells.set(key, [obstacle]);
    }
  }

  /** @param {[Point, Point]} ends */
  #keys([a, b]) {
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [Math.min(a[axis], b[axis]), Math.max(a[axis], b[axis])].map((value) => Math.floor(value / CELL)),
    );
    const keys = [];
    for (let x = left; x <= right; x++) for (let y = top; y <= bottom; y++) keys.push(x * 1000 + y);
    return keys;
  }
}
