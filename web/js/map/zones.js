// Shaded squares. Each kind has a pattern or a number as well as a colour.

import { samePlace, tokenOf } from "../board.js";
import { good } from "../engine.js";
import { safeGait } from "../questions.js";
import { state } from "../state.js";
import { middle } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */

/** Whether squares are large enough to hold a mark. */
const detailed = (/** @type {Pen} */ pen) => pen.pixel < 1 / 16;

/** What the shaded squares mean just now. */
export function shading() {
  if (state.overlay !== "reach") return state.overlay;
  return state.plan ? "moves" : state.target && state.tab === "approach" ? "places" : "reach";
}

/** How many places to stand have a number, on the map and in the panel. */
export const MOST_NUMBERED = 30;

/**
 * The place to stand that is numbered at a point of the map.
 * @param {Pair} point
 */
export function numberedAt([x, y]) {
  const places = shading() === "places" ? good(state.answers.approach)?.places : undefined;
  return places?.slice(0, MOST_NUMBERED).find((place) => samePlace(squareOf(place), [Math.floor(x), Math.floor(y)]));
}

/** @param {Pen} pen */
export function drawZones(pen) {
  const [{ answers }, shown] = [state, shading()];
  const [threat, danger, range, approach] = [
    good(answers.threat),
    good(answers.danger),
    good(answers.range),
    good(answers.approach),
  ];
  if (shown === "reach" && threat) drawThreat(pen, threat);
  if (shown === "places" && approach) drawPlaces(pen, approach);
  if (shown === "foes" && danger) drawDanger(pen, danger);
  if (range) drawRange(pen, range, shown === "moves");
}

/**
 * @param {Pen} pen
 * @param {Answer<"threat">} threat
 */
function drawThreat(pen, { squares, dead_zone }) {
  pen.squares("reach", squares, 0.2);
  pen.outline("reach", squares);
  pen.pale(dead_zone);
  if (!detailed(pen)) return;
  for (const square of pen.visible(squares)) pen.dot("reach", middle(square), 0.05);
  const hatching = (/** @type {Pair} */ [x, y]) =>
    /** @type {Pair[][]} */ ([
      [
        [x, y + 0.5],
        [x + 0.5, y],
      ],
      [
        [x, y + 1],
        [x + 1, y],
      ],
      [
        [x + 0.5, y + 1],
        [x + 1, y + 0.5],
      ],
    ]);
  pen.lines("reach", 0, pen.visible(dead_zone).flatMap(hatching));
}

/**
 * @param {Pen} pen
 * @param {Answer<"danger">} danger
 */
function drawDanger(pen, { squares }) {
  const under = (/** @type {number} */ foes) =>
    squares.filter((square) => square.foes >= foes).map((square) => square.at);
  for (const foes of [1, 2, 3]) pen.squares("bad", under(foes), 0.15);
  pen.outline("bad", under(1));
  for (const { at, foes } of detailed(pen) ? squares : []) {
    if (pen.visible([at]).length > 0) pen.text(String(foes), middle(at), { paint: "bad" });
  }
}

/**
 * @param {Pen} pen
 * @param {Answer<"range">} range
 * @param {boolean} marked
 */
function drawRange(pen, { places }, marked) {
  const width = tokenOf(state.selected)?.width ?? 1;
  const anchor = (/** @type {{ at: Pair }} */ { at }) =>
    /** @type {Pair} */ (at.map((line) => line + Math.floor((width - 1) / 2)));
  const safe = places.filter((place) => safeGait(place, state.gait));
  const risky = places.filter((place) => !safeGait(place, state.gait));
  pen.outline("soft", places.map(anchor), [0.12, 0.12]);
  pen.squares("good", safe.map(anchor), 0.2);
  if (!marked) return;
  pen.squares("warn", risky.map(anchor), 0.13);
  for (const square of detailed(pen) ? pen.visible(risky.map(anchor)) : []) {
    pen.text("!", middle(square), { size: 11, paint: "warn" });
  }
}

/**
 * The square that stands for a place: the first that the creature would really be in.
 * @param {Answer<"approach">["places"][number]} place
 */
function squareOf({ at, squeezed_into }) {
  return squeezed_into ?? at;
}

/**
 * The places to stand, numbered as in the panel's list.
 * @param {Pen} pen
 * @param {Answer<"approach">} approach
 */
function drawPlaces(pen, { places }) {
  const squares = (/** @type {boolean} */ safe) =>
    places.filter((place) => !place.provokes.length === safe).map(squareOf);
  pen.squares("good", squares(true), 0.28);
  pen.squares("warn", squares(false), 0.16);
  pen.outline("good", squares(true));
  (detailed(pen) ? places.slice(0, MOST_NUMBERED) : []).forEach((place, index) => {
    const [at, { provokes }] = [squareOf(place), place];
    // A squeezed place may share its square with another, which shows the best.
    if (places.findIndex((other) => samePlace(squareOf(other), at)) < index) return;
    pen.text(`#${index + 1}${provokes.length > 0 ? " !" : ""}`, middle(at), {
      size: Math.min(12, 0.34 / pen.pixel),
      paint: provokes.length > 0 ? "warn" : "good",
    });
  });
}
