// What the panel's ruling marks on the map: a charge, a push or a pull, a flank, and who threatens.

import { tokenOf } from "../board.js";
import { good } from "../engine.js";
import { openCharge } from "../questions.js";
import { state } from "../state.js";
import { box, middle } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */

export const centreOf = (/** @type {Token} */ token) => middle(token.body_at, token.body_width);

/** The squares of the 5-ft steps that are worth showing: with no target, or before an attack that provokes. */
export function safeSquares() {
  const { threatened, attack } = state.answers;
  const { opportunity = [], safe_steps = [] } = good(threatened) ?? {};
  const wanted = !state.target || (state.tab === "attack" && good(attack)?.provokes.length);
  return wanted && opportunity.length > 0 && !state.plan ? safe_steps : [];
}

/** What blocks a charge is of no interest to one who can hit from where it stands. */
function chargeToShow() {
  const charge = openCharge();
  return charge?.legal || !good(state.answers.attack)?.can_attack ? charge : undefined;
}

/**
 * The part that lies under the pieces.
 * @param {Pen} pen
 */
export function drawRulingGround(pen) {
  const charge = !state.plan && chargeToShow();
  if (charge) {
    pen.squares(charge.legal ? "accent" : "soft", charge.lane, charge.legal ? 0.2 : 0.12);
    pen.outline(charge.legal ? "accent" : "soft", charge.lane, charge.legal ? [] : [0.12, 0.12]);
    pen.squares("bad", charge.blocked_by, 0.3);
  }
  const width = tokenOf(state.selected)?.width ?? 1;
  for (const at of safeSquares()) {
    // A big creature's footprints overlap, so each is marked at its middle.
    const corner = /** @type {Pair} */ (middle(at, width).map((line) => line - 0.44));
    pen.fill("ground", (path) => path.roundRect(...corner, 0.88, 0.88, 0.12));
    pen.fill("good", (path) => path.roundRect(...corner, 0.88, 0.88, 0.12), 0.3);
    if (pen.pixel < 1 / 16) pen.text(pen.pixel < 1 / 32 ? "safe" : "✓", middle(at, width), { size: 11, paint: "good" });
  }
}

/**
 * The part that lies over the pieces.
 * @param {Pen} pen
 * @param {Token} own
 */
export function drawRuling(pen, own) {
  const [{ answers, tab }, target] = [state, tokenOf(state.target)];
  const [attack, maneuver, charge] = [good(answers.attack), good(answers.maneuver), chargeToShow()];
  if (!target) return drawSwings(pen, own, good(answers.threatened)?.by ?? []);
  if (charge) drawCharge(pen, own, charge);
  if (tab === "attack" && attack) {
    drawSwings(pen, own, attack.provokes);
    if (attack.flank) drawLink(pen, "gold", middle(attack.flank.line[0]), middle(attack.flank.line[1]));
    if (attack.better?.at) drawGhost(pen, "good", attack.better.at, own.width, "clear shot");
  }
  if (tab === "maneuver" && maneuver?.possible) {
    drawSwings(pen, own, maneuver.provokes);
    drawForced(pen, target, maneuver.push, "push");
    drawForced(pen, target, maneuver.pull ? [maneuver.pull] : [], "pull");
  }
}

/**
 * A bar from the edge of each creature that holds another to the one that it holds.
 * @param {Pen} pen
 */
export function drawHolds(pen) {
  for (const holder of state.board.tokens) {
    const held = holder.holds && tokenOf(holder.holds);
    if (!held) continue;
    const ends = [edgeToward(holder, held, 0.3), edgeToward(held, holder, 0.3)];
    pen.lines("paper", 9 * pen.pixel, [ends]);
    pen.lines("violet", 5 * pen.pixel, [ends]);
    pen.dot("paper", ends[1], 8 * pen.pixel);
    pen.dot("violet", ends[1], 6 * pen.pixel);
  }
}

/**
 * The point that lies a share of a token's width from its centre, toward another's.
 * @param {Token} token
 * @param {Token} other
 * @param {number} share
 */
function edgeToward(token, other, share) {
  const [from, to] = [centreOf(token), centreOf(other)];
  const part = (token.body_width * share) / Math.max(token.body_width, Math.hypot(to[0] - from[0], to[1] - from[1]));
  return /** @type {Pair} */ (from.map((start, axis) => start + (to[axis] - start) * part));
}

/**
 * A dashed line that stops short of each end, where a token has its letters.
 * @param {Pen} pen
 * @param {string} paint
 * @param {Pair} from
 * @param {Pair} to
 */
function drawLink(pen, paint, from, to) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length < 0.75) return;
  const ends = [0.36 / length, 1 - 0.36 / length].map(
    (part) => /** @type {Pair} */ (from.map((start, axis) => start + (to[axis] - start) * part)),
  );
  pen.lines("paper", 5 * pen.pixel, [ends], { opacity: 0.6 });
  pen.lines(paint, 2.5 * pen.pixel, [ends], { dashes: [6 * pen.pixel, 6 * pen.pixel] });
  for (const end of ends) pen.dot(paint, end, 4 * pen.pixel);
}

/**
 * @param {Pen} pen
 * @param {Token} own
 * @param {string[]} names
 */
function drawSwings(pen, own, names) {
  for (const foe of names.flatMap((name) => tokenOf(name) ?? [])) {
    const edge = edgeToward(foe, own, 0.48);
    drawLink(pen, "bad", edge, centreOf(own));
    pen.text("!", edge, { size: Math.min(11, 0.35 / pen.pixel), paint: "paper", pill: "bad" });
  }
}

/**
 * Where a creature would be.
 * @param {Pen} pen
 * @param {string} paint
 * @param {Pair} at
 * @param {number} width
 * @param {string} label
 */
function drawGhost(pen, paint, at, width, label) {
  pen.lines(paint, 2 * pen.pixel, [box(at, [width, width])], { dashes: [5 * pen.pixel, 5 * pen.pixel] });
  pen.text(label, [at[0] + width / 2, at[1]], { size: 11, paint: "paper", pill: paint });
}

/**
 * @param {Pen} pen
 * @param {Token} own
 * @param {Charge} charge
 */
function drawCharge(pen, own, { legal, at, blocked_by, provokes }) {
  for (const [x, y] of pen.visible(blocked_by)) {
    pen.text("✕", [x + 0.78, y + 0.22], { size: 11, paint: "paper", pill: "ink" });
  }
  if (!legal || !at) return;
  const [from, to] = [middle(own.at, own.width), middle(at, own.width)];
  pen.arrow("accent", from, to, own.width / 2);
  drawGhost(pen, "accent", at, own.width, "charge");
  for (const { at } of provokes) pen.text("!", middle(at, own.width), { size: 13, paint: "paper", pill: "bad" });
}

/**
 * @param {Pen} pen
 * @param {Token} target
 * @param {Pair[]} places
 * @param {string} label
 */
function drawForced(pen, { at, width }, places, label) {
  const last = places.at(-1);
  if (!last) return;
  pen.arrow("violet", middle(at, width), middle(last, width), 0.36);
  for (const place of places.slice(0, -1)) pen.dot("violet", middle(place, width), 5 * pen.pixel);
  drawGhost(pen, "violet", last, width, label);
}
