// The keyboard: everything that the pointer can do on the map.

import { select, tokenOf } from "./board.js";
import { remove, travel } from "./changes.js";
import { showAdd } from "./dialogs/add.js";
import { showHelp } from "./dialogs/help.js";
import { byId } from "./dom.js";
import { turn } from "./facing.js";
import { changeHeight, flier } from "./map/altitude.js";
import { centre, fit, pan, reveal, zoom } from "./map/camera.js";
import { nudgePicked, pickedFixture, removePicked } from "./map/fixtures.js";
import { commitPlan, planTo } from "./map/plan.js";
import { TOOLS, pointAt, press, takeTool } from "./map/tools.js";
import { focusRuling } from "./panel/panel.js";
import { state, update } from "./state.js";
import { catchFlatFooted, startTurn } from "./turn.js";

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, number>} */
const HEIGHT_KEYS = { PageUp: 1, PageDown: -1, "+": 1, "=": 1, "-": -1 };

const SCROLLING = ["ArrowUp", "ArrowDown", "PageUp", "PageDown"];

/** @type {Record<string, () => unknown>} */
const SHORTCUTS = {
  ...Object.fromEntries(TOOLS.map(({ tool, key }) => [key, () => takeTool(tool)])),
  "+": () => zoom(1.25),
  "=": () => zoom(1.25),
  "-": () => zoom(0.8),
  0: fit,
  "?": showHelp,
  a: showAdd,
  t: () => update({ overlay: state.overlay === "foes" ? "reach" : "foes" }),
  m: () => update({ overlay: state.overlay === "moves" ? "reach" : "moves" }),
  o: () => update({ overlay: state.overlay === "sight" ? "reach" : "sight" }),
  g: focusRuling,
  s: () => update({ safest: !state.safest }),
  n: () => state.selected && startTurn(state.selected),
  x: catchFlatFooted,
  ",": () => turnSelected(-1),
  ".": () => turnSelected(1),
  escape: backOut,
};

/** @param {number} direction */
function turnSelected(direction) {
  return state.board.has_facing && state.selected && turn(state.selected, direction);
}

function backOut() {
  const isBusy = state.plan || state.stroke.length > 0 || state.marked || pickedFixture();
  if (isBusy) update({ plan: null, stroke: [], marked: null, picked: null });
  else if (state.tool !== "select") takeTool("select");
  else select(state.target && state.selected);
}

/**
 * @param {Pair} direction
 * @param {boolean} panning
 */
function arrow([dx, dy], panning) {
  const token = tokenOf(state.selected);
  if (pickedFixture() && !panning) void nudgePicked([dx, dy]);
  else if (state.tool !== "select" && !panning) {
    const [[x, y], step] = [state.cursor ?? centre(), state.tool === "erase" ? 0.5 : 1];
    pointAt([x + dx * step, y + dy * step]);
    reveal(state.cursor ?? [x, y]);
  } else if (token && !panning) {
    const [x, y] = state.plan?.to ?? token.at;
    planTo([x + dx, y + dy]);
    reveal([x + dx, y + dy], token.width);
  } else pan(-dx * 80, -dy * 80);
}

/**
 * Leaves a key to the browser, which scrolls what has the focus. The question does not scroll, so its answer does.
 * @param {Element} focus
 * @returns {undefined}
 */
function scrollFrom(focus) {
  if (focus.closest(".question")) focusRuling();
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function meaning(event) {
  const [key, focus] = [event.key.toLowerCase(), /** @type {Element} */ (event.target)];
  if (document.querySelector("dialog, :popover-open") || event.altKey) return;
  if (focus.closest("input, textarea, select")) return key === "escape" ? () => byId("map").focus() : undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" || key === "y") return () => travel(key === "y" || event.shiftKey ? "redo" : "undo");
    return;
  }
  if (SCROLLING.includes(event.key) && focus.closest("#ruling, #move")) return scrollFrom(focus);
  const { selected } = state;
  const onMap = focus === document.body || byId("map").contains(focus);
  // The focus follows, so that Enter then makes the move and does not press the last button again.
  const onTheMap = (/** @type {() => void} */ act) => () => [onMap || byId("map").focus(), act()];
  // Until a move is under way, + and - zoom.
  if (event.key in HEIGHT_KEYS && flier() && (state.plan || key.startsWith("page"))) {
    return onTheMap(() => changeHeight(HEIGHT_KEYS[event.key]));
  }
  if (event.key in ARROWS) return onTheMap(() => arrow(ARROWS[event.key], event.shiftKey || state.tool === "picture"));
  if (key === "delete" && pickedFixture()) return removePicked;
  if (onMap && !focus.matches(".pin")) {
    if (key === "enter" && state.plan) return commitPlan;
    if ((key === "enter" || key === " ") && state.tool !== "select") return () => press(state.cursor ?? centre());
    if (key === "delete" && selected) return () => remove(selected);
  }
  return Object.hasOwn(SHORTCUTS, key) ? SHORTCUTS[key] : undefined;
}

/** A list that was used with the pointer hands the keys back to the map. One that the keys are walking through keeps them. */
function leaveLists() {
  /** @type {EventTarget | null} */
  let keyed = null;
  addEventListener("keydown", ({ target }) => (keyed = target));
  addEventListener("pointerdown", () => (keyed = null));
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target !== keyed && !target.closest("dialog")) byId("map").focus();
  });
}

export function startKeys() {
  leaveLists();
  // The browser leaves a control where it is if any part of it shows.
  addEventListener("focusin", ({ target }) => {
    const isKeyed = target instanceof Element && target.matches(":is(#panel, #tools, dialog) :focus-visible");
    if (isKeyed) target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  addEventListener("keydown", (event) => {
    const act = meaning(event);
    if (act) event.preventDefault();
    act?.();
  });
}
