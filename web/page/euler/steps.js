// The way from a finished game of Brussels Sprouts to Euler's formula, and on to why no move mattered.

/** @import { View } from "messages" */

/** @typedef {"crosses" | "lines" | "regions"} Things */

/**
 * Either things to count on the picture, or a question.
 * @typedef {{ name: Things, options?: undefined } | { name: string, options: number[], answer: number }} Step
 */

/**
 * The numbers that the lesson speaks of. All but the last two are counted on the pupil's own picture.
 * @param {View} view
 */
export function countsOf({ spots, lines, faces, setup }) {
  return {
    crosses: spots.length,
    lines: 2 * lines.length,
    regions: faces.length,
    arms: spots.flatMap((spot) => spot.arms).length,
    moves: lines.length,
    start: setup.spots,
    more: setup.spots + 1,
    longer: lines.length + 5,
  };
}

/** @type {(counts: ReturnType<typeof countsOf>) => Step[]} */
export const stepsFor = ({ crosses, lines, regions, arms, moves, longer }) => [
  { name: "crosses" },
  { name: "lines" },
  { name: "regions" },
  { name: "formula", options: [0, 1, 2, 3], answer: crosses - lines + regions },
  { name: "arms", options: [0, arms / 2, arms, arms + moves], answer: arms },
  { name: "each", options: [0, 1, 2, 4], answer: arms / regions },
  { name: "moves", options: [moves - 2, moves - 1, moves, moves + 1], answer: moves },
  { name: "predict", options: [longer - 2, longer, longer + 2, longer + 4], answer: longer },
];
