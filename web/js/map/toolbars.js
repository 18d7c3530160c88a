// What floats over the map: the tools, the ribbon that says what to do next, and the view's switches.

import { areaHint } from "../area.js";
import { button, capitalised, chip, dropdown, feet, field, iconButton, segments } from "../controls.js";
import { showAdd } from "../dialogs/add.js";
import { showCeiling } from "../dialogs/ceiling.js";
import { byId, fieldOf, h, render } from "../dom.js";
import { good } from "../engine.js";
import { icon } from "../icons.js";
import { state, update, view } from "../state.js";
import { flier, heightControl } from "./altitude.js";
import { fit, zoom } from "./camera.js";
import { isLinedUp } from "./lineup.js";
import { saferThan } from "./plan.js";
import { TOOLS, shapeOf, takeTool } from "./tools.js";
import { shading } from "./zones.js";

const HINTS = {
  line: "Drag from corner to corner. Shift draws off the grid.",
  squares: "Drag over the squares.",
  free: "Drag across terrain, a door, a floor or a stretch of wall. Each goes whole.",
};

/**
 * A row of choices, or a list of them where the map is narrow.
 * @template {string} Value
 * @param {string} name
 * @param {[Value, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} pick
 */
function choice(name, choices, chosen, pick) {
  return isNarrow() ? dropdown(choices, chosen, pick, { "aria-label": name }) : segments(name, choices, chosen, pick);
}

function isNarrow() {
  return state.frame[0] < 42 * parseFloat(getComputedStyle(document.documentElement).fontSize);
}

function tools() {
  const open = state.unfolded === "tools";
  // Folded, a small screen has room for two.
  const atHand = state.tool === "select" ? ["add", "area"] : ["select", state.tool];
  const classOf = (/** @type {string} */ name) => (open || atHand.includes(name) ? "" : "when-roomy");
  const tool = (/** @type {(typeof TOOLS)[number]} */ { tool, label, key }) =>
    button([icon(tool), h("span", null, label)], () => [takeTool(tool), update({ unfolded: null })], {
      class: classOf(tool),
      "aria-label": label,
      "aria-pressed": state.tool === tool,
      title: `${label} (${key.toUpperCase()})`,
    });
  return [
    button([icon("plus"), h("span", null, "Add")], showAdd, {
      class: `add ${classOf("add")}`,
      "aria-label": "Add a creature",
      title: "Add a creature (A)",
    }),
    TOOLS.map(tool),
    button([icon("ceiling"), h("span", null, "Ceiling")], showCeiling, {
      class: classOf("ceiling"),
      title: "Set the height of the roof",
    }),
    iconButton(open ? "up" : "down", "All tools", () => update({ unfolded: open ? null : "tools" }), {
      class: "when-small",
      "aria-expanded": open,
    }),
  ];
}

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
  if (shape) return HINTS[shape];
  if (!state.plan || !route) return state.selected ? "" : "Click a creature to see its reach, or drag it to move.";
  if (route.mount) return `Let go to mount ${route.mount}.`;
  const safer = saferThan(route, good(state.answers.safer));
  return [
    route.verdict,
    safer && h("b.safer", null, ` The dotted route is safer: ${feet(safer.cost_ft ?? 0)}.`),
    flier() && h("span.soft.aside", null, "Change height with the wheel, + and −, or the arrows at the right."),
  ];
}

function ribbon() {
  const label = (/** @type {Gait} */ gait) => capitalised(gait === "step" ? state.board.words.step : gait);
  const gaits = state.board.gaits.map((gait) => /** @type {[Gait, string]} */ ([gait, label(gait)]));
  const setGait = (/** @type {Gait} */ gait) => update({ gait });
  const setHeight = (/** @type {Event} */ event) =>
    update({ heights: { ...state.heights, [state.tool]: fieldOf(event).value } });
  const height = state.heights[state.tool];
  return [
    h("p", { id: "hint", "aria-live": "polite" }, hint()),
    height !== undefined && field("Height", h("input", { value: height, size: 5, oninput: setHeight })),
    state.selected &&
      state.tool === "select" &&
      !state.plan && [
        choice("Kind of move", gaits, state.gait, setGait),
        chip("Safest route", state.safest, () => update({ safest: !state.safest })),
      ],
  ];
}

function viewSwitches() {
  /** @type {[State["overlay"], string][]} */
  const overlays = [
    ["reach", "Reach"],
    ["foes", "All foes' threat"],
    ["moves", "Moves"],
  ];
  const show = (/** @type {State["overlay"]} */ overlay) =>
    update({ overlay, selected: state.selected ?? state.board.tokens[0]?.name ?? null });
  const keys = {
    reach: "Dotted: threatened. Hatched: dead zone.",
    places: "Numbers: the best place first. ! provokes.",
    foes: "Numbers: how many foes threaten it there.",
    moves: "One move. Squares marked ! provoke.",
  };
  return [
    state.tool === "area" || state.tool === "picture"
      ? h("span")
      : h(
          "div.float",
          null,
          choice("Shading", overlays, state.overlay, show),
          state.selected && !isNarrow() && h("span.soft", null, keys[shading()]),
        ),
    h(
      "div.float",
      null,
      iconButton("minus", "Zoom out", () => zoom(0.8)),
      iconButton("fit", "Fit the map", fit),
      iconButton("plus", "Zoom in", () => zoom(1.25)),
    ),
  ];
}

function ceilingSign() {
  const { ceiling } = state.board.encounter.map;
  return (
    typeof ceiling === "number" &&
    h(
      "div.float",
      null,
      button([icon("ceiling"), feet(ceiling)], showCeiling, {
        class: "bare",
        title: "Ceiling",
        "aria-label": `Ceiling at ${feet(ceiling)}`,
      }),
    )
  );
}

export function startToolbars() {
  view(
    () => [state.board, flier(), !state.plan, state.plan?.elevation, flier() && state.answers.route],
    () => render(byId("heights"), [heightControl(), ceilingSign()]),
  );
  view(
    () => [state.tool, state.unfolded],
    () => render(byId("tools"), tools()),
  );
  view(
    () => [
      state.board,
      state.tool,
      state.area,
      state.picture,
      !state.marked,
      isLinedUp(),
      state.selected,
      !state.plan,
      state.answers,
      state.gait,
      state.safest,
      state.frame,
    ],
    () => render(byId("ribbon"), ribbon()),
  );
  view(
    () => [state.overlay, state.selected, state.tool, state.frame, shading()],
    () => render(byId("view"), viewSwitches()),
  );
}
