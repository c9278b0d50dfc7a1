// What a hand meant by a stroke that is not quite a line. All is in the sheet's units.

/** @import { View } from "messages" */
/** @import { Point } from "./geometry.js" */

import { gapTo } from "./arms.js";
import { crossing, distance } from "./geometry.js";

/** A dot is the only one that can be meant if every other is this many times as far. */
const CLEARLY_NEARER = 1.5;

/**
 * The one dot among `candidates` that a line at `at` can have been meant for, if there is one.
 * @type {(view: View, at: Point, candidates: number[], zone: number) => number | null}
 */
export function dotMeant({ spots, lines, setup }, at, candidates, zone) {
  /** @param {number} spot */
  const gap = (spot) => gapTo(spots[spot], at);
  /** @param {Point} centre */
  const isCutOff = (centre) =>
    !setup.crossing &&
    lines.some(({ path }) =>
      path.slice(1).some((point, index) => {
        const hit = crossing(at, centre, path[index], point);
        return hit !== null && distance(hit, centre) > 1;
      }),
    );
  const [nearest, second] = [...spots.keys()]
    .filter((spot) => spots[spot].lives > 0 && gap(spot) < CLEARLY_NEARER * zone && !isCutOff(spots[spot].at))
    .sort((a, b) => gap(a) - gap(b));
  if (!candidates.includes(nearest) || gap(nearest) > zone) return null;
  return second === undefined || gap(second) > CLEARLY_NEARER * gap(nearest) ? nearest : null;
}

/**
 * A stroke that began beside a dot, as if it had begun on it. One that first came nearer loses that part.
 * @type {(points: Point[], dot: Point, zone: number) => Point[]}
 */
export function joinedUp(points, dot, zone) {
  const gaps = points.map((point) => distance(point, dot));
  const leaves = gaps.findIndex((gap) => gap > zone);
  const near = gaps.slice(0, leaves < 0 ? gaps.length / 2 : leaves);
  return [dot, ...points.slice(Math.max(near.indexOf(Math.min(...near)), 0))];
}

/**
 * How many times a stroke goes round a point.
 * @type {(points: Point[], centre: Point) => number}
 */
function turnsRound(points, [x, y]) {
  const angles = points.map((point) => Math.atan2(point[1] - y, point[0] - x) / (2 * Math.PI));
  const steps = angles.slice(1).map((angle, index) => angle - angles[index]);
  return Math.abs(steps.reduce((sum, step) => sum + step - Math.round(step), 0));
}

/** @param {Point[]} points */
function area(points) {
  const [x, y] = points[0];
  const slices = points
    .slice(1)
    .map(([a, b], index) => (points[index][0] - x) * (b - y) - (points[index][1] - y) * (a - x));
  return Math.abs(slices.reduce((sum, slice) => sum + slice, 0)) / 2;
}

/**
 * The dot that a stroke rings, or makes too small a loop on, and the point of the stroke that is farthest from it.
 * @param {View} view
 * @param {Point[]} points
 * @param {number | null} from the dot that it began on
 * @param {{ reach: number, pixel: number }} sizes
 */
export function loopMeant({ spots }, points, from, { reach, pixel }) {
  // Less than this is the tremble of a tap.
  if (area(points) < 150 * pixel ** 2) return null;
  const ringed = [...spots.keys()].filter((spot) => turnsRound(points, spots[spot].at) > 0.8);
  const spot = from ?? ringed[0];
  if (spot === undefined || ringed.some((other) => other !== spot)) return null;
  const gaps = points.map((point) => distance(point, spots[spot].at));
  const [least, most, end] = [Math.min(...gaps), Math.max(...gaps), points[points.length - 1]];
  const endsElsewhere = spots.some(({ at }) => distance(at, end) < Math.min(reach, gaps[gaps.length - 1]));
  const isRing = ringed.length === 1 && least > 0.3 * most;
  const isSmall =
    most < 1.5 * reach &&
    distance(points[0], end) < 0.7 * Math.max(...points.map((point) => distance(point, points[0])));
  // A line from one arm to another is meant as it is drawn.
  const joinsArms =
    spots[spot].arms.length > 1 && from !== null && least > 0.3 * reach && gapTo(spots[spot], end) < reach;
  return !endsElsewhere && !joinsArms && (isRing || isSmall)
    ? { spot, far: points[gaps.indexOf(most)] }
    : null;
}
