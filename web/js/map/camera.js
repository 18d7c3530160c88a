// Panning and zooming. Map coordinates are in squares, and frame coordinates in pixels.

import { tokenOf } from "../board.js";
import { byId, textScale } from "../dom.js";
import { state, update } from "../state.js";

const [FARTHEST, NEAREST] = [0.5, 220];
/** The smallest square in which a token is still of use. */
const LEGIBLE = 18;
const NARROW = 672;

/** What the toolbars cover: left, top, right, bottom. */
function margins() {
  const style = getComputedStyle(byId("map"));
  return ["left", "top", "right", "bottom"].map((side) => parseFloat(style.getPropertyValue(`scroll-padding-${side}`)));
}

/** Whether the map lacks the width for a row of choices. */
export function isNarrow() {
  return state.frame[0] < NARROW * textScale();
}

/**
 * @param {Pair} pixel
 * @returns {Pair}
 */
export function toMap([x, y]) {
  const { camera } = state;
  return [(x - camera.x) / camera.scale, (y - camera.y) / camera.scale];
}

/**
 * The square of the map that is nearest the middle of the frame.
 * @returns {Pair}
 */
export function centre() {
  const [x, y] = toMap([state.frame[0] / 2, state.frame[1] / 2]);
  return onMap([Math.floor(x), Math.floor(y)], 1);
}

/**
 * The top-left and bottom-right squares of the frame.
 * @returns {[Pair, Pair]}
 */
export function inView() {
  const square = (/** @type {Pair} */ pixel) => /** @type {Pair} */ (toMap(pixel).map(Math.floor));
  return [square([0, 0]), square(state.frame)];
}

/**
 * The nearest place at which something `width` squares wide is on the map.
 * @param {Pair} place
 * @param {number} width
 * @returns {Pair}
 */
export function onMap([x, y], width) {
  const [columns, rows] = state.board.encounter.map.size;
  return [Math.max(0, Math.min(x, columns - width)), Math.max(0, Math.min(y, rows - width))];
}

/**
 * @param {number} dx
 * @param {number} dy
 */
export function pan(dx, dy) {
  update({ camera: { ...state.camera, x: state.camera.x + dx, y: state.camera.y + dy } });
}

/**
 * @param {number} factor
 * @param {Pair} [about] the pixel that stays put
 */
export function zoom(factor, about = [state.frame[0] / 2, state.frame[1] / 2]) {
  const [[x, y], scale] = [toMap(about), Math.max(FARTHEST, Math.min(NEAREST, state.camera.scale * factor))];
  update({ camera: { x: about[0] - x * scale, y: about[1] - y * scale, scale } });
}

/**
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} [square] its size in pixels; by default, the largest that shows it all
 */
function framing([left, top], [right, bottom], square) {
  const covered = margins();
  const [width, height] = [0, 1].map((axis) => Math.max(40, state.frame[axis] - covered[axis] - covered[axis + 2]));
  const scale = square ?? Math.max(FARTHEST, Math.min(width / (right - left), height / (bottom - top), 80));
  return {
    x: covered[0] + (width - (left + right) * scale) / 2,
    y: covered[1] + (height - (top + bottom) * scale) / 2,
    scale,
  };
}

/**
 * The corners of the ground that the creatures stand on, and so many squares `around` them.
 * @param {number} around
 * @returns {[Pair, Pair]}
 */
function crowd(around) {
  const { tokens } = state.board;
  const edge = (/** @type {0 | 1} */ axis, /** @type {typeof Math.min} */ pick, /** @type {number} */ far) =>
    tokens
      .map((token) => token.at[axis] + token.width * far)
      .reduce((a, b) => pick(a, b), tokens[0]?.at[axis] ?? far * 10);
  return [
    onMap([edge(0, Math.min, 0) - around, edge(1, Math.min, 0) - around], 0),
    [edge(0, Math.max, 1) + around, edge(1, Math.max, 1) + around],
  ];
}

/** Shows the whole map, or on a large one the part with the creatures. */
export function fit() {
  const { tokens, encounter } = state.board;
  const whole = framing([0, 0], encounter.map.size);
  const isAboutGround = state.tool === "picture" || (tokens.length === 0 && encounter.map.walls);
  if (whole.scale >= LEGIBLE || isAboutGround) return update({ camera: whole });
  const busy = framing(...crowd(5));
  update({ camera: busy.scale > whole.scale ? busy : whole });
}

/** Fits the map, but where the screen asks for squares of some size, shows only as much as that allows. */
export function openView() {
  fit();
  const least = Number(getComputedStyle(byId("map")).getPropertyValue("--least-square"));
  if (state.camera.scale >= least || state.tool === "picture") return;
  update({ camera: framing(...crowd(0), least) });
  const first = tokenOf(state.selected) ?? state.board.tokens.at(0);
  if (first) reveal(first.at, first.width);
}

/**
 * Pans just enough to show a footprint.
 * @param {Pair} at
 */
export function reveal(at, width = 1) {
  const [{ x, y, scale }, covered] = [state.camera, margins()];
  const [dx, dy] = [x, y].map((origin, axis) => {
    const near = origin + at[axis] * scale;
    return Math.max(covered[axis] - near, Math.min(0, state.frame[axis] - covered[axis + 2] - near - width * scale));
  });
  if (Math.hypot(dx, dy) > 1) pan(dx, dy);
}
