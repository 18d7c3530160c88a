// What floats over the map: the tools, the ribbon, and the view's switches.

import { button, dropdown, feet, iconButton, segments, stepButton } from "../controls.js";
import { showAdd } from "../dialogs/add.js";
import { showCeiling } from "../dialogs/ceiling.js";
import { byId, h, render } from "../dom.js";
import { icon } from "../icons.js";
import { state, update, view } from "../state.js";
import { flier, heightControl } from "./altitude.js";
import { fit, isNarrow, zoom } from "./camera.js";
import { isLinedUp } from "./lineup.js";
import { ribbon } from "./ribbon.js";
import { TOOLS, takeTool } from "./tools.js";
import { shading } from "./zones.js";

/** The tools that a fight needs. The rest are for building the map, and are folded away. */
const FOR_PLAY = ["select", "area"];

/** @param {(typeof TOOLS)[number]} known */
function toolButton({ tool, label, key }) {
  // Folded, a small screen has room for two.
  const isAtHand = state.tool === "select" ? tool === "area" : tool === "select" || tool === state.tool;
  const take = () => [takeTool(tool), isNarrow() && update({ unfolded: null })];
  return button([icon(tool), h("span", null, label)], take, {
    class: state.unfolded !== "tools" && !isAtHand && "when-roomy",
    "aria-label": label,
    "aria-pressed": state.tool === tool,
    title: `${label} (${key.toUpperCase()})`,
  });
}

function tools() {
  const open = state.unfolded === "tools";
  const building = TOOLS.filter(({ tool }) => !FOR_PLAY.includes(tool) && (open || tool === state.tool));
  return [
    button([icon("plus"), h("span", null, "Add")], showAdd, {
      class: open || state.tool === "select" ? "add" : "add when-roomy",
      "aria-label": "Add a creature",
      title: "Add a creature (A)",
    }),
    TOOLS.filter(({ tool }) => FOR_PLAY.includes(tool)).map(toolButton),
    button([icon(open ? "up" : "edit"), h("span", null, "Build")], () => update({ unfolded: open ? null : "tools" }), {
      "aria-label": "Build",
      "aria-expanded": open,
      title: "Walls, terrain, light and the picture",
    }),
    building.map(toolButton),
    open && button([icon("ceiling"), h("span", null, "Ceiling")], showCeiling, { title: "Set the height of the roof" }),
  ];
}

function viewSwitches() {
  /** @type {[State["overlay"], string][]} */
  const overlays = [
    ["reach", "Reach"],
    ["foes", "All foes' threat"],
    ["moves", "Moves"],
    ["sight", "Sight"],
  ];
  const show = (/** @type {State["overlay"]} */ overlay) =>
    update({ overlay, selected: state.selected ?? state.board.tokens[0]?.name ?? null });
  const keys = {
    reach: "Dotted: threatened. Hatched: dead zone.",
    places: "Numbers: the best place first. ! provokes.",
    foes: "Numbers: how many foes threaten it there.",
    moves: "One move. Squares marked ! provoke.",
    sight: "Grey: dimly seen. Dark: unseen. Dots: it could hide.",
  };
  return [
    state.tool === "area" || state.tool === "picture"
      ? h("span")
      : h(
          "div.float",
          null,
          isNarrow()
            ? dropdown(overlays, state.overlay, show, { "aria-label": "Shading" })
            : segments("Shading", overlays, state.overlay, show),
          state.selected && !isNarrow() && h("span.soft", null, keys[shading()]),
        ),
    h(
      "div.float",
      null,
      stepButton("minus", "Zoom out", () => zoom(0.8)),
      iconButton("fit", "Fit the map", fit),
      stepButton("plus", "Zoom in", () => zoom(1.25)),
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
      state.strikes,
      state.target,
      state.picked,
      state.fixture,
      state.frame,
    ],
    () => render(byId("ribbon"), ribbon()),
  );
  view(
    () => [state.overlay, state.selected, state.tool, state.frame, shading()],
    () => render(byId("view"), viewSwitches()),
  );
}
