// The ribbon above the map: what to do next, and the choices of the tool or the move at hand.

import { areaHint } from "../area.js";
import { hasTrait, strikesInPassing } from "../board.js";
import { capitalised, chip, dropdown, feet, field, segments } from "../controls.js";
import { fieldOf, h } from "../dom.js";
import { good } from "../engine.js";
import { state, update } from "../state.js";
import { flier } from "./altitude.js";
import { isNarrow } from "./camera.js";
import { fixtureControls, pickedFixture } from "./fixtures.js";
import { isLinedUp } from "./lineup.js";
import { saferThan } from "./plan.js";
import { shapeOf } from "./tools.js";

const HINTS = {
  line: "Drag from corner to corner. Shift draws off the grid.",
  squares: "Drag over the squares.",
  point: "Click a corner to place one.",
  free: "Drag over walls, terrain or floors, a square at a time. A door goes whole.",
};

/** So many kinds of move have a button, and a list has the rest. */
const USUAL_GAITS = 2;

function pictureHint() {
  if (!state.picture) return "Drop a picture on the page.";
  if (state.marked) return "Drag a corner to adjust the box. Then say how many squares it spans, and press Line up.";
  return isLinedUp()
    ? "If the blue grid lies on the picture's, press Done. If not, drag a box over its squares."
    : "Drag a box over some of the picture's squares, from corner to corner.";
}

function hint() {
  const [shape, route] = [shapeOf(state.tool), good(state.answers.route)];
  if (state.tool === "area") return areaHint();
  if (state.tool === "picture") return pictureHint();
  if (pickedFixture()) return "Drag its pin to move it.";
  if (shape) return HINTS[shape];
  if (!state.plan || !route) return state.selected ? "" : "Click a creature to see its reach, or drag it to move.";
  const safer = saferThan(route, good(state.answers.safer));
  return [
    route.verdict,
    safer && h("b.safer", null, ` The dotted route is safer: ${feet(safer.cost_ft ?? 0)}.`),
    flier() && h("span.soft.aside", null, "Change height with the wheel, + and −, or the arrows at the right."),
  ];
}

function gaitChoice() {
  const label = (/** @type {Gait} */ gait) => capitalised(gait === "step" ? state.board.words.step : gait);
  const offered = state.board.gaits.filter((gait) => gait !== "trample" || hasTrait(state.selected, ["trample"]));
  const gaits = offered.map((gait) => /** @type {[Gait, string]} */ ([gait, label(gait)]));
  const pick = (/** @type {Gait | ""} */ gait) => update({ gait: gait || "walk" });
  if (isNarrow()) return dropdown(gaits, state.gait, pick, { "aria-label": "Kind of move" });
  const other = offered.indexOf(state.gait) < USUAL_GAITS ? "" : state.gait;
  return [
    segments("Kind of move", gaits.slice(0, USUAL_GAITS), state.gait, pick),
    dropdown([["", "Other move…"], ...gaits.slice(USUAL_GAITS)], other, pick, {
      class: other ? "chip set" : "chip",
      "aria-label": "Other kinds of move",
    }),
  ];
}

function moveControls() {
  const { safest, strikes } = state;
  const switches = [
    { short: "Safest", label: "Safest route", on: safest, flip: () => update({ safest: !safest }) },
    { short: "Strike", label: "Strike on the way", on: strikes, flip: () => update({ strikes: !strikes }) },
  ];
  return [
    gaitChoice(),
    switches
      .slice(0, strikesInPassing() ? 2 : 1)
      .map(({ short, label, on, flip }) => chip(isNarrow() ? short : label, on, flip, { "aria-label": label })),
  ];
}

function heightField() {
  const value = state.heights[state.tool];
  const oninput = (/** @type {Event} */ event) =>
    update({ heights: { ...state.heights, [state.tool]: fieldOf(event).value } });
  return value !== undefined && field("Height", h("input", { value, size: 5, oninput }));
}

export function ribbon() {
  const { tool, selected, plan } = state;
  return [
    h("p", { id: "hint", "aria-live": "polite" }, hint()),
    heightField(),
    (tool === "light" || tool === "zone") && fixtureControls(),
    tool === "select" && selected && !plan && moveControls(),
  ];
}
