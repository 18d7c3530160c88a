// An area on the map: its squares, its origin, and what becomes of each creature.

import { tokenOf } from "../board.js";
import { arrowed, feet } from "../controls.js";
import { good } from "../engine.js";
import { state } from "../state.js";
import { LONGEST, box } from "./pen.js";
import { elbowRoom } from "./seats.js";

/** @typedef {import("./pen.js").Pen} Pen */

/**
 * What becomes of a creature.
 * @typedef {object} Fate
 * @property {Token} token
 * @property {string} paint
 * @property {string[]} wordings of its label, the longest first
 * @property {number[]} [dashes]
 */

/**
 * The part that lies under the pieces.
 * @param {Pen} pen
 */
export function drawAreaGround(pen) {
  const { squares = [] } = good(state.answers.area) ?? {};
  pen.squares("reach", squares, 0.3);
  pen.outline("reach", squares);
}

/**
 * The part that lies over the pieces.
 * @param {Pen} pen
 */
export function drawArea(pen) {
  const area = good(state.answers.area);
  if (!area) return;
  const { origin, toward, elevation_ft } = area;
  /** @type {Pair | undefined} */
  const end = toward ? [toward[0], toward[1]] : undefined;
  if (origin && end) pen.lines("ink", 0, [[origin, end]], { dashes: [4 * pen.pixel, 5 * pen.pixel], opacity: 0.7 });
  const fates = fatesIn(pen, area);
  for (const fate of fates) drawFrame(pen, fate);
  const rooms = elbowRoom(fates, ({ token }) => topOf(token), Infinity);
  for (const fate of fates) drawLabel(pen, fate, Math.min(rooms.get(fate) ?? 0, LONGEST * pen.type));
  if (!origin) return;
  pen.dot("paper", origin, 7 * pen.pixel);
  pen.dot("ink", origin, 5 * pen.pixel);
  if (elevation_ft) drawHeight(pen, arrowed(elevation_ft), origin, 1);
  if (end && toward?.length === 3) drawHeight(pen, `to ${feet(Number(toward[2]))}`, end, elevation_ft ? 2 : 1);
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {Pair} point
 * @param {number} line how far below the point, so that the two ends of an upright line can both be read
 */
function drawHeight(pen, text, [x, y], line) {
  pen.text(text, [x, y + 19 * line * pen.pixel], { size: 11, paint: "paper", pill: "ink" });
}

/**
 * @param {Pen} pen
 * @param {Answer<"area">} area
 * @returns {Fate[]}
 */
function fatesIn(pen, { creatures, escapes }) {
  const caught = creatures.map(({ name, ally, cover, soft_cover }) => {
    const words = ally ? ["ally"] : ["caught", "in"];
    const shield = (cover && "cover") || (soft_cover && "soft cover");
    return {
      name,
      paint: ally ? "violet" : "bad",
      wordings: shield ? [`${words[0]}, ${shield}`, shield, ...words] : words,
    };
  });
  // On a small map a reason would hide the pieces.
  const escaped = escapes.map(({ name, why }) => ({
    name,
    paint: "soft",
    wordings: [`escapes: ${why}`, "escapes", "out"].slice(pen.pixel > 1 / 32 ? 1 : 0),
    dashes: [4 * pen.pixel, 5 * pen.pixel],
  }));
  return [...caught, ...escaped].flatMap(({ name, ...fate }) => {
    const token = tokenOf(name);
    return token ? [{ token, ...fate }] : [];
  });
}

/**
 * @param {Token} token
 * @returns {Pair}
 */
function topOf({ body_at: [x, y], body_width }) {
  return [x + body_width / 2, y];
}

/**
 * It is open below, where the token has its name.
 * @param {Pen} pen
 * @param {Fate} fate
 */
function drawFrame(pen, { token: { body_at, body_width }, paint, dashes }) {
  const [topLeft, topRight, bottomRight, bottomLeft] = box(body_at, [body_width, body_width]);
  pen.lines(paint, 2.5 * pen.pixel, [[bottomLeft, topLeft, topRight, bottomRight]], { dashes });
}

/**
 * The fullest label that has room above the creature. If none has, the frame and the panel tell.
 * @param {Pen} pen
 * @param {Fate} fate
 * @param {number} room in squares
 */
function drawLabel(pen, { token, paint, wordings }, room) {
  const sizes = pen.pixel > 1 / 32 ? [9] : [11, 9];
  const labels = wordings.flatMap((text) => sizes.map((size) => ({ text, size })));
  const [label, [x, y]] = [labels.find(({ text, size }) => pen.measure(text, size) < room), topOf(token)];
  if (!label) return;
  pen.text(label.text, [x, y - label.size * pen.pixel], { size: label.size, paint: "paper", pill: paint, spare: true });
}
