// What lies over the pieces: a route, a flanking line, or the stroke of a tool.

import { tokenOf } from "../board.js";
import { feet } from "../controls.js";
import { good } from "../engine.js";
import { state } from "../state.js";
import { box, middle } from "./pen.js";
import { saferThan } from "./plan.js";
import { rectangle, shapeOf } from "./tools.js";

/** @typedef {import("./pen.js").Pen} Pen */

const centreOf = (/** @type {Token} */ token) => middle(token.body_at, token.body_width);

/** @param {Pen} pen */
export function drawMarks(pen) {
  const { plan, moved, answers } = state;
  const [mover, route] = [tokenOf(state.selected), good(answers.route)];
  if (state.tool !== "select") return drawStroke(pen);
  if (mover && plan) {
    const paint = route && !route.legal ? "bad" : "accent";
    pen.fill(paint, (path) => path.roundRect(...plan.to, mover.width, mover.width, 0.12), 0.3);
    pen.lines(paint, 2 * pen.pixel, [box(plan.to, [mover.width, mover.width])]);
    if (route) drawRoute(pen, mover, route, saferThan(route, good(answers.safer)));
    const cost = route && (route.cost_ft === null ? "no route" : feet(route.cost_ft));
    const above = /** @type {Pair} */ ([plan.to[0] + mover.width / 2, plan.to[1] - 14 * pen.pixel]);
    if (cost) pen.text(route.legal ? cost : `✕ ${cost}`, above, { size: 13, paint: "paper", pill: paint });
  } else if (mover && moved) drawRoute(pen, mover, moved.route, moved.safer);
  else drawFlank(pen);
}

/**
 * @param {Pen} pen
 * @param {Token} mover
 * @param {Answer<"move">} route
 * @param {Answer<"move">} [safer]
 */
function drawRoute(pen, mover, { path, fails_at, provokes }, safer) {
  const centred = (/** @type {Pair} */ at) => middle(at, mover.width);
  const points = path.map(centred);
  if (safer) pen.lines("good", 3 * pen.pixel, [safer.path.map(centred)], { dashes: [pen.pixel, 7 * pen.pixel] });
  pen.lines("paper", 6 * pen.pixel, [points], { opacity: 0.7 });
  pen.lines("accent", 3 * pen.pixel, [points]);
  for (const point of pen.pixel < 1 / 16 ? points : []) pen.dot("accent", point, 3.5 * pen.pixel);
  for (const { by, at } of provokes) {
    const foe = tokenOf(by);
    if (foe)
      pen.lines("bad", 2 * pen.pixel, [[centred(at), centreOf(foe)]], { dashes: [5 * pen.pixel, 5 * pen.pixel] });
  }
  for (const { at } of provokes) {
    const swings = provokes.filter((other) => other.at.join() === at.join()).length;
    pen.text(swings > 1 ? `! ×${swings}` : "!", centred(at), { size: 13, paint: "paper", pill: "bad" });
  }
  if (fails_at !== null && points[fails_at]) pen.text("✕", points[fails_at], { paint: "paper", pill: "bad" });
}

/** @param {Pen} pen */
function drawFlank(pen) {
  const flank = state.tab === "attack" && good(state.answers.attack)?.flank;
  if (!flank) return;
  const [from, to] = flank.line.map((square) => middle(square));
  // The line stops short of each centre, where a token has its letters.
  const short = 0.36 / Math.hypot(to[0] - from[0], to[1] - from[1]);
  const ends = [short, 1 - short].map(
    (part) => /** @type {Pair} */ (from.map((start, axis) => start + (to[axis] - start) * part)),
  );
  pen.lines("gold", 2.5 * pen.pixel, [ends], { dashes: [6 * pen.pixel, 6 * pen.pixel] });
  for (const end of ends) pen.dot("gold", end, 4 * pen.pixel);
}

/** @param {Pen} pen */
function drawStroke(pen) {
  const { cursor, stroke } = state;
  if (!cursor) return;
  if (shapeOf(state.tool) === "area") {
    const { at, size } = rectangle(stroke[0] ?? cursor, cursor);
    pen.fill("accent", (path) => path.rect(...at, ...size), 0.25);
    return pen.lines("accent", 2 * pen.pixel, [box(at, size)]);
  }
  const erasing = state.tool === "erase";
  pen.lines(erasing ? "bad" : "accent", erasing ? 0.3 : 0.11, [[...stroke, cursor]], { opacity: 0.6 });
  pen.dot(erasing ? "bad" : "accent", cursor, 5 * pen.pixel);
}
