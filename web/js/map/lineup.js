// Lining the picture up with the grid: a box is marked round some of the picture's own squares.

import { by, change } from "../changes.js";
import { state, update } from "../state.js";
import * as transport from "../transport.js";
import { fit, toMap } from "./camera.js";
import { box } from "./pen.js";

/** How many squares a box is taken to span, on a picture whose scale is not yet known. */
const USUAL = 3;
/** How near a corner of the box a drag begins, in pixels, to move that corner. */
const GRIP = 16;
/** A strip of picture no wider than this, in squares, gets no row or column. */
const SLIVER = 0.1;
/** The fewest of the picture's pixels that a square can span. */
const FINEST = 2;

/** @param {(axis: number) => number} value */
const pair = (value) => /** @type {Pair} */ ([value(0), value(1)]);

/** @typedef {{ size: Pair, offset: Pair }} Placement where the picture lies, in squares */

/** @returns {Placement} */
export function placement() {
  const { size, image_size, image_offset } = state.board.encounter.map;
  return { size: image_size ?? size, offset: image_offset ?? [0, 0] };
}

/** A resize also gives the picture a size, but seldom one in its own proportions. */
export function isLinedUp() {
  const [{ image_size, image_offset }, image] = [state.board.encounter.map, state.picture?.image];
  if (image_offset || !image_size || !image) return Boolean(image_offset);
  return Math.abs(image_size[0] / image_size[1] / (image.naturalWidth / image.naturalHeight) - 1) < 0.01;
}

/**
 * @param {(now: Placement) => Partial<Placement>} changed asked once the changes before this one are made
 * @param {boolean} [fit_map]
 */
export function placePicture(changed, fit_map) {
  return change(() => {
    const edits = /** @type {Edit[]} */ ([{ do: "picture", ...placement(), ...changed(placement()), fit_map }]);
    return transport.ask({ ask: "edit", edits, change: { by } });
  });
}

/** @param {Pair} point of the map */
function toPicture(point) {
  const { size, offset } = placement();
  return pair((axis) => (point[axis] - offset[axis]) / size[axis]);
}

/** @param {Pair} share of the picture's width and height */
function fromPicture(share) {
  const { size, offset } = placement();
  return pair((axis) => offset[axis] + share[axis] * size[axis]);
}

/** The squares that the box spans each way, and the picture's size in them. They are square in its pixels. */
export function measured() {
  const { marked, picture } = state;
  if (!marked || !picture || !Number.isInteger(marked.across) || marked.across < 1) return;
  const pixels = [picture.image.naturalWidth, picture.image.naturalHeight];
  const [width, height] = pair((axis) => Math.abs(marked.to[axis] - marked.from[axis]) * pixels[axis]);
  if (width < FINEST * marked.across) return;
  const down = Math.round((height / width) * marked.across);
  if (down < 1) return;
  const pitch = (width + height) / (marked.across + down);
  return { squares: [marked.across, down], pitch, size: pair((axis) => pixels[axis] / pitch) };
}

/** Scales the picture and shifts it by part of a square, so that the marked squares are squares of the map. */
export async function lineUp() {
  const [{ marked }, found] = [state, measured()];
  if (!marked || !found) return;
  const offset = pair((axis) => {
    const corner = (found.squares[axis] - (marked.from[axis] + marked.to[axis]) * found.size[axis]) / 2;
    // The picture's corner stays in the square that it is in.
    return corner - Math.floor(corner + SLIVER) + Math.floor(placement().offset[axis] + SLIVER);
  });
  const tidy = (/** @type {Pair} */ values) => pair((axis) => Number(values[axis].toFixed(3)));
  await placePicture(() => ({ size: tidy(found.size), offset: tidy(offset) }), true);
  update({ marked: null });
  fit();
}

/** @param {Marked} marked */
function cornersOf({ from, to }) {
  const [near, far] = [fromPicture(from), fromPicture(to)];
  return box(
    near,
    pair((axis) => far[axis] - near[axis]),
  ).slice(0, 4);
}

/**
 * A drag marks a new box, or moves the corner that it begins at.
 * @param {Pair} pixel
 * @returns {import("./pointer.js").Gesture}
 */
export function marking(pixel) {
  const [start, before] = [toMap(pixel), state.marked];
  const corners = before ? cornersOf(before) : [];
  const held = corners.findIndex(([x, y]) => Math.hypot(x - start[0], y - start[1]) * state.camera.scale < GRIP);
  const [fixed, moving] = held < 0 ? [start, start] : [corners[(held + 2) % 4], corners[held]];
  const drag = (/** @type {Pair} */ now) => {
    const end = pair((axis) => moving[axis] + toMap(now)[axis] - start[axis]);
    const guess = isLinedUp() ? Math.max(1, Math.round(Math.abs(end[0] - fixed[0]))) : USUAL;
    const across = before && held >= 0 ? before.across : guess;
    update({ marked: { from: toPicture(fixed), to: toPicture(end), across } });
  };
  return { drag, end: (now, dragged) => dragged && drag(now) };
}

/**
 * The box, divided as it will be read.
 * @param {import("./pen.js").Pen} pen
 */
export function drawMarked(pen) {
  if (!state.marked) return;
  const corners = cornersOf(state.marked);
  const [near, , far] = corners;
  const lines = (measured()?.squares ?? [1, 1]).flatMap((count, along) =>
    Array.from({ length: count + 1 }, (_, index) =>
      [near, far].map((end) =>
        pair((axis) => (axis === along ? near[axis] + ((far[axis] - near[axis]) * index) / count : end[axis])),
      ),
    ),
  );
  pen.lines("paper", 3 * pen.pixel, lines, { opacity: 0.6 });
  pen.lines("accent", 1.5 * pen.pixel, lines);
  for (const corner of corners) pen.dot("accent", corner, 4 * pen.pixel);
}
