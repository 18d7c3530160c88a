// Zones, light and shadow on the ground, and what the selected creature makes of them.

import { tokenOf } from "../board.js";
import { good } from "../engine.js";
import { state } from "../state.js";
import { middle } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */

/** How much of the ground a shadow hides, in each theme. */
const SHADOWS = { light: { dim: 0.17, dark: 0.4, unseen: 0.55 }, dark: { dim: 0.35, dark: 0.68, unseen: 0.75 } };

/**
 * @param {Pen} pen
 * @param {string} paint
 * @param {Rectangle[]} rectangles
 * @param {number} opacity
 */
function shade(pen, paint, rectangles, opacity) {
  pen.fill(paint, (path) => rectangles.forEach((rectangle) => path.rect(...rectangle)), opacity);
}

/** @param {Pen} pen */
export function drawZoneGround(pen) {
  for (const { colour, squares } of good(state.answers.scenery)?.zones ?? []) shade(pen, colour, squares, 0.4);
}

/**
 * Shadow, and what stands out from it. A creature's own view takes the place of the light as anyone would see it.
 * @param {Pen} pen
 */
export function drawLight(pen) {
  const { zones = [], shade: shadows = [] } = good(state.answers.scenery) ?? {};
  const view = good(state.answers.view);
  if (view) drawView(pen, view);
  else
    for (const { light, squares } of shadows)
      shade(pen, "night", squares, SHADOWS[state.theme][light === "dark" ? "dark" : "dim"]);
  for (const { title, squares } of pen.pixel < 1 / 20 ? zones : []) drawName(pen, title, squares);
  for (const { at } of state.board.encounter.map.lights ?? []) {
    pen.dot("ink", at, 0.15 + pen.pixel);
    pen.dot("flame", at, 0.15);
  }
}

/**
 * It runs along a side of the zone's largest part, if one is long enough.
 * @param {Pen} pen
 * @param {string} name
 * @param {Rectangle[]} parts
 */
function drawName(pen, name, parts) {
  const largest = parts.toSorted((a, b) => b[2] * b[3] - a[2] * a[3]).at(0);
  if (!largest) return;
  const [x, y, width, height] = largest;
  const length = pen.measure(name, 11);
  if (length > Math.max(width, height)) return;
  const isUpright = length > width;
  pen.context.save();
  pen.context.translate(x + width / 2, isUpright ? y + height / 2 : y + height - 0.25);
  if (isUpright) pen.context.rotate(-Math.PI / 2);
  pen.text(name, [0, 0], { size: 11 });
  pen.context.restore();
}

/**
 * @param {Pen} pen
 * @param {Answer<"view">} view
 */
function drawView(pen, { dim, unseen, hiding }) {
  shade(pen, "night", dim, SHADOWS[state.theme].dim);
  shade(pen, "night", unseen, SHADOWS[state.theme].unseen);
  pen.outline("hiding", hiding);
  const width = tokenOf(state.selected)?.width ?? 1;
  for (const at of pen.visible(hiding)) {
    pen.dot("paper", middle(at, width), 0.11);
    pen.dot("hiding", middle(at, width), 0.07);
  }
}
