// What lies over the pieces: a route, the marks of a ruling or an area, or the stroke of a tool.

import { samePlace, tokenOf } from "../board.js";
import { arrowed, feet, rounded, signed } from "../controls.js";
import { good } from "../engine.js";
import { state } from "../state.js";
import { plannedHeight } from "./altitude.js";
import { drawArea } from "./area.js";
import { pickedFixture, sizeOf } from "./fixtures.js";
import { drawMarked } from "./lineup.js";
import { box, middle } from "./pen.js";
import { saferThan } from "./plan.js";
import { centreOf, drawHolds, drawRuling } from "./rulings.js";
import { rectangle, shapeOf } from "./tools.js";

/** @typedef {import("./pen.js").Pen} Pen */

/** @param {Pen} pen */
export function drawMarks(pen) {
  const { plan, moved, answers } = state;
  const [mover, route] = [tokenOf(state.selected), good(answers.route)];
  drawHolds(pen);
  if (state.tool === "area") return drawArea(pen);
  if (state.tool === "picture") return drawMarked(pen);
  if (state.tool !== "select") return drawStroke(pen);
  if (mover && plan) {
    const paint = route && !route.legal ? "bad" : "accent";
    pen.fill(paint, (path) => path.roundRect(...plan.to, mover.width, mover.width, 0.12), 0.3);
    pen.lines(paint, 2 * pen.pixel, [box(plan.to, [mover.width, mover.width])]);
    if (route) drawRoute(pen, mover, route, saferThan(route, good(answers.safer)));
    const cost = route && (route.cost_ft === null ? "no route" : feet(route.cost_ft));
    const above = /** @type {Pair} */ ([plan.to[0] + mover.width / 2, plan.to[1] - 14 * pen.pixel]);
    const label = route?.legal ? cost : cost && `✕ ${cost}`;
    const notes = [
      mover.flies && plannedHeight(mover) && arrowed(plannedHeight(mover)),
      route?.falling_dice && `falls for ${route.falling_dice}d6`,
    ];
    if (label)
      pen.text([label, ...notes].filter(Boolean).join(" · "), above, { size: 13, paint: "paper", pill: paint });
  } else if (mover) {
    if (moved) drawRoute(pen, tokenOf(moved.name) ?? mover, moved.route, moved.safer);
    const pass = good(answers.approach)?.pass;
    if (pass?.legal && !moved) drawRoute(pen, mover, { ...pass, answer: "move" });
    drawRuling(pen, mover);
  }
}

/**
 * @param {Pen} pen
 * @param {Token} mover
 * @param {Answer<"move" | "charge">} route
 * @param {Answer<"move">} [safer]
 */
function drawRoute(pen, mover, route, safer) {
  const { path, provokes } = route;
  const centred = (/** @type {Pair} */ at) => middle(at, mover.width);
  const parts = route.answer === "move" ? route.path_parts : [];
  const points = path.map((at, index) => (parts[index] ? middle(parts[index], mover.narrowest) : centred(at)));
  const isMade = !state.plan && samePlace(path[path.length - 1], mover.at);
  const shown = isMade ? stoppingShort(points, mover.body_width / 2) : points;
  if (safer) pen.lines("good", 3 * pen.pixel, [safer.path.map(centred)], { dashes: [pen.pixel, 7 * pen.pixel] });
  pen.lines("paper", 6 * pen.pixel, [shown], { opacity: 0.7 });
  pen.lines("accent", 3 * pen.pixel, [shown]);
  for (const point of pen.pixel < 1 / 16 ? shown : []) pen.dot("accent", point, 3.5 * pen.pixel);
  drawSlopes(pen, points, route.path_ft);
  for (const { by, at } of provokes) {
    const foe = tokenOf(by);
    if (foe)
      pen.lines("bad", 2 * pen.pixel, [[centred(at), centreOf(foe)]], { dashes: [5 * pen.pixel, 5 * pen.pixel] });
  }
  for (const { at } of provokes) {
    const swings = provokes.filter((other) => other.at.join() === at.join()).length;
    pen.text(swings > 1 ? `! ×${swings}` : "!", centred(at), { size: 13, paint: "paper", pill: "bad" });
  }
  if (route.answer === "move") drawEvents(pen, mover, route, points);
}

/**
 * A line that ends outside the token at its end, and so spares the letters.
 * @param {Pair[]} points
 * @param {number} radius
 * @returns {Pair[]}
 */
function stoppingShort(points, radius) {
  const [x, y] = points[points.length - 1];
  const last = points.findLastIndex((point) => Math.hypot(point[0] - x, point[1] - y) > radius);
  if (last < 0) return [];
  const [dx, dy] = [points[last][0] - x, points[last][1] - y];
  const share = radius / Math.hypot(dx, dy);
  return [...points.slice(0, last + 1), [x + dx * share, y + dy * share]];
}

/**
 * What happens along a move besides the swings: checks, a strike, a trample, a squeeze, and the step that fails.
 * @param {Pen} pen
 * @param {Token} mover
 * @param {Answer<"move">} route
 * @param {Pair[]} points
 */
function drawEvents(pen, mover, { checks, fails_at, strikes_at, trampled, squeezed_into }, points) {
  const centred = (/** @type {Pair} */ at) => middle(at, mover.width);
  const event = { size: 11, paint: "paper", pill: "warn" };
  if (strikes_at) pen.text("strikes", centred(strikes_at), event);
  for (const foe of trampled.flatMap((name) => tokenOf(name) ?? [])) pen.text("trampled", centreOf(foe), event);
  if (squeezed_into && state.plan) {
    const part = box(squeezed_into, [mover.narrowest, mover.narrowest]);
    pen.lines("accent", 2 * pen.pixel, [part], { dashes: [4 * pen.pixel, 4 * pen.pixel] });
  }
  checks.forEach(({ by, skill, dc, at }, index) => {
    const [[x, y], earlier] = [centred(at), checks.slice(0, index).filter((other) => samePlace(other.at, at))];
    pen.text(`${by ? "" : `${skill} `}DC ${dc ?? "?"}`, [x, y + (earlier.length + 1) * 21 * pen.pixel], {
      size: 11,
      paint: "paper",
      pill: "violet",
    });
  });
  if (fails_at !== null && points[fails_at]) pen.text("✕", points[fails_at], { paint: "paper", pill: "bad" });
}

/**
 * Picks out each stretch of a route that rises or drops, and says by how much.
 * @param {Pen} pen
 * @param {Pair[]} points
 * @param {number[]} heights
 */
function drawSlopes(pen, points, heights) {
  const slope = (/** @type {number} */ to) => Math.sign(heights[to] - heights[to - 1]);
  for (let [from, to] = [0, 1]; to < heights.length; to++) {
    if (slope(to) === slope(to + 1)) continue;
    if (slope(to)) {
      const [first, last] = [points[from], points[to]];
      pen.lines("gold", 5 * pen.pixel, [points.slice(from, to + 1)]);
      const beside = /** @type {Pair} */ ([(first[0] + last[0]) / 2, (first[1] + last[1]) / 2 - 17 * pen.pixel]);
      pen.text(`${signed(rounded(heights[to] - heights[from]))} ft`, beside, {
        size: 11,
        paint: "paper",
        pill: "warn",
      });
    }
    from = to;
  }
}

/** @param {Pen} pen */
function drawStroke(pen) {
  const { cursor, stroke } = state;
  if (!cursor) return;
  const picked = stroke.length > 0 && pickedFixture();
  if (picked ? sizeOf(picked) : shapeOf(state.tool) === "squares") {
    const { at, size } = picked
      ? { at: cursor, size: /** @type {Pair} */ (sizeOf(picked)) }
      : rectangle(stroke[0] ?? cursor, cursor);
    pen.fill("accent", (path) => path.rect(...at, ...size), 0.25);
    return pen.lines("accent", 2 * pen.pixel, [box(at, size)]);
  }
  const erasing = state.tool === "erase";
  pen.lines(erasing ? "bad" : "accent", erasing ? 0.3 : 0.11, [[...stroke, cursor]], { opacity: 0.6 });
  pen.dot(erasing ? "bad" : "accent", cursor, 5 * pen.pixel);
}
