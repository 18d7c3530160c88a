// An area on the map: its squares, its origin, and what becomes of each creature.

import { tokenOf } from "../board.js";
import { arrowed } from "../controls.js";
import { good } from "../engine.js";
import { state } from "../state.js";
import { box } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */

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
  if (!area?.origin) return;
  const { origin, toward, elevation_ft, creatures, escapes } = area;
  if (toward) pen.lines("ink", 0, [[origin, toward]], { dashes: [4 * pen.pixel, 5 * pen.pixel], opacity: 0.7 });
  for (const { name, why } of escapes) drawFate(pen, name, "soft", `escapes: ${why}`, [4 * pen.pixel, 5 * pen.pixel]);
  for (const { name, ally, cover } of creatures) {
    drawFate(pen, name, ally ? "violet" : "bad", `${ally ? "ally" : "caught"}${cover ? ", cover" : ""}`);
  }
  pen.dot("paper", origin, 7 * pen.pixel);
  pen.dot("ink", origin, 5 * pen.pixel);
  if (elevation_ft) {
    pen.text(arrowed(elevation_ft), [origin[0], origin[1] + 19 * pen.pixel], { size: 11, paint: "paper", pill: "ink" });
  }
}

/**
 * A frame round a creature, with a label above it. It is open below, where the token has its name.
 * @param {Pen} pen
 * @param {string} name
 * @param {string} paint
 * @param {string} label
 * @param {number[]} [dashes]
 */
function drawFate(pen, name, paint, label, dashes) {
  const token = tokenOf(name);
  if (!token) return;
  const { body_at: at, body_width: width } = token;
  const [topLeft, topRight, bottomRight, bottomLeft] = box(at, [width, width]);
  pen.lines(paint, 2.5 * pen.pixel, [[bottomLeft, topLeft, topRight, bottomRight]], { dashes });
  // On a small map the labels would hide the pieces, so they keep to the word before any reason.
  const isSmall = pen.pixel > 1 / 24;
  const [text, size] = isSmall ? [label.split(":")[0], 9] : [label, 11];
  pen.text(text, [at[0] + width / 2, at[1] - size * pen.pixel], { size, paint: "paper", pill: paint });
}
