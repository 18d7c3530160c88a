// The area that is being aimed. It lies at the cursor, or points there from its caster.

import { state, update } from "./state.js";

/** @param {Partial<Aiming>} keys */
export function setArea(keys) {
  update({ area: { ...state.area, ...keys } });
}

/** Whether the cursor gives the area's direction, and not its origin. */
export function isPointed() {
  return state.area.shape === "cone" || state.area.shape === "line";
}

export function lacksCaster() {
  return isPointed() && !state.selected;
}

/** Whether the engine chooses the aim, which it does until the cursor is somewhere. */
export function isBest() {
  return state.area.best && !state.cursor && state.selected !== null;
}

export function aimBest() {
  update({ cursor: null, area: { ...state.area, best: true, pinned: true } });
}

/** @returns {Asked<"area"> | undefined} */
export function areaQuestion() {
  const { area, cursor, selected } = state;
  if (lacksCaster() || !area.size.trim()) return;
  const aim = cursor ? { [isPointed() ? "toward" : "at"]: cursor } : isBest() && { best: true };
  if (!aim) return;
  const elevation = area.height.trim() || undefined;
  return { ask: "area", shape: area.shape, feet: area.size, elevation, from: selected, ...aim };
}

/** What to do next. */
export function areaHint() {
  const { shape, pinned } = state.area;
  if (lacksCaster()) return `A ${shape} starts at its caster. Click a creature.`;
  if (pinned) return "Pinned. Click or drag to aim it again.";
  return `${isPointed() ? "Point" : "Place"} the ${shape}, and click to pin it.`;
}
