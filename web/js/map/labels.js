// Finding room on the map for a label, clear of the initials on the tokens and of the labels before it.

import { seats } from "./seats.js";

/** @typedef {{ at: Pair, size: Pair }} Patch a rectangle by its middle, in squares */

/** The ways in which a label may give way, nearest first, in quarters of its height. */
const SHIFTS = Array.from({ length: 17 * 17 }, (_, index) => [(index % 17) - 8, Math.floor(index / 17) - 8]).sort(
  (a, b) => Math.hypot(...a) - Math.hypot(...b),
);

/**
 * Where a token has its letters. A mount has them below its rider.
 * @param {import("./seats.js").Seat} seat
 * @returns {Patch}
 */
function initialsOf({ centre: [x, y], side, ridden }) {
  const height = side * (ridden ? 0.17 : 0.3) + 0.07;
  return { at: [x, ridden ? y + side * 0.39 - height / 2 : y], size: [height * 1.8, height] };
}

/**
 * @param {Patch} a
 * @param {Patch} b
 */
function overlap(a, b, margin = 0) {
  return [0, 1].every((axis) => Math.abs(a.at[axis] - b.at[axis]) < (a.size[axis] + b.size[axis]) / 2 + margin);
}

export class Labels {
  taken = [...seats().values()].map(initialsOf);

  /**
   * Takes the nearest free place for a label, if there is one close by.
   * @param {Pair} at
   * @param {Pair} size
   */
  place([x, y], size) {
    const near = this.taken.filter((other) => overlap({ at: [x, y], size }, other, 2 * size[1]));
    for (const [across, down] of SHIFTS) {
      /** @type {Patch} */
      const patch = { at: [x + (across * size[1]) / 4, y + (down * size[1]) / 4], size };
      if (near.some((other) => overlap(patch, other))) continue;
      this.taken.push(patch);
      return patch.at;
    }
    return undefined;
  }
}
