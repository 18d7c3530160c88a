// Choosing the height at which a flier's move ends.

import { carrierOf, samePlace, tokenOf } from "../board.js";
import { button, feet, iconButton } from "../controls.js";
import { h } from "../dom.js";
import { good } from "../engine.js";
import { isFresh } from "../questions.js";
import { state, update } from "../state.js";
import { commitPlan, planTo } from "./plan.js";

/** How far one notch or key press changes the height, in feet. */
const NOTCH = 5;

/** The selected creature, if it chooses its height. */
export function flier() {
  const token = tokenOf(state.selected);
  return token?.flies && state.tool === "select" ? token : undefined;
}

/**
 * The height at which the move ends as it stands.
 * @param {Token} token
 */
export function plannedHeight(token) {
  const route = good(state.answers.route);
  return state.plan?.elevation ?? (route?.legal ? route.path_ft.at(-1) : undefined) ?? carrierOf(token).feet_ft;
}

/**
 * Goes to the next notch, between the map's lowest floor and its ceiling. With no move under way it begins one in place.
 * @param {number} direction 1 for up, or -1 for down
 */
export function changeHeight(direction) {
  const token = flier();
  if (!token) return;
  const { floors = [], ceiling } = state.board.encounter.map;
  const lowest = floors.reduce((least, { height }) => Math.min(least, height), 0);
  const next = ((direction > 0 ? Math.floor : Math.ceil)(plannedHeight(token) / NOTCH) + direction) * NOTCH;
  if (direction > 0 && next >= (ceiling ?? Infinity)) return;
  planTo(state.plan?.to ?? token.at, Math.max(lowest, next));
}

/** Lands a flier on the floor, where the route finds that higher than the height that was chosen. */
export function keepAboveFloor() {
  const [{ plan }, route] = [state, good(state.answers.route)];
  if (plan?.elevation === undefined || !route || !isFresh("route")) return;
  const [end, elevation] = [route.path.at(-1), route.path_ft[route.path.length - 1]];
  if (end && samePlace(end, plan.to) && elevation > plan.elevation) update({ plan: { ...plan, elevation } });
}

export function heightControl() {
  const token = flier();
  // A second finger makes no click, so these act on the press. A click with no count is the keyboard's.
  const notch = (/** @type {"up" | "down"} */ way, /** @type {string} */ label, /** @type {number} */ direction) =>
    iconButton(way, label, () => {}, {
      onpointerdown: () => changeHeight(direction),
      onclick: (/** @type {MouseEvent} */ event) => void (event.detail === 0 && changeHeight(direction)),
    });
  return (
    token &&
    h(
      "div.float.altitude",
      { role: "group", "aria-label": "Height at the end of the move" },
      state.plan && button("Go", commitPlan, { class: "primary", title: "Make the move" }),
      notch("up", "Fly higher", 1),
      h("output", null, feet(plannedHeight(token))),
      notch("down", "Fly lower", -1),
    )
  );
}
