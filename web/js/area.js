// The area that is being aimed. It lies at the cursor, points there from its caster, or surrounds its caster.

import { state, update } from "./state.js";

/** @param {Partial<Aiming>} keys */
export function setArea(keys) {
  update({ area: { ...state.area, ...keys } });
}

/** Whether the cursor gives the area's direction, and not its origin. */
export function isPointed() {
  return state.area.shape === "cone" || state.area.shape === "line";
}

export function isAura() {
  return state.area.shape === "burst" && state.area.aura;
}

export function lacksCaster() {
  return (isPointed() || isAura()) && !state.selected;
}

/**
 * What the game calls a shape that starts at an intersection.
 * @param {Aiming["shape"]} shape
 */
export function shapeName(shape) {
  return shape === "burst" ? state.board.words.burst : shape;
}

/** Whether the engine chooses the aim, which it does until the cursor is somewhere. */
export function isBest() {
  return state.area.best && !isAura() && !state.cursor && state.selected !== null;
}

export function aimBest() {
  update({ cursor: null, area: { ...state.area, best: true, pinned: true, aura: false } });
}

/** @returns {Asked<"area"> | undefined} */
export function areaQuestion() {
  const { area, cursor, selected } = state;
  if (lacksCaster() || !area.size.trim()) return;
  const { shape, size: feet } = area;
  if (isAura()) return { ask: "area", shape, feet, from: selected };
  const aim = cursor ? aimAt(cursor) : isBest() && { best: true };
  if (!aim) return;
  const elevation = area.height.trim() || undefined;
  const height = (shape === "cylinder" && area.tall.trim()) || undefined;
  return { ask: "area", shape, feet, height, elevation, from: selected, ...aim };
}

/**
 * @param {Pair} cursor
 * @returns {Pick<Asked<"area">, "at" | "toward">}
 */
function aimAt(cursor) {
  if (!isPointed()) return { at: cursor };
  const end = state.area.end.trim();
  return { toward: end ? [...cursor, end] : cursor };
}

/** What to do next. */
export function areaHint() {
  const { shape, pinned } = state.area;
  if (isAura())
    return lacksCaster() ? "An aura surrounds its caster. Click a creature." : "The aura surrounds its caster.";
  if (lacksCaster()) return `A ${shape} starts at its caster. Click a creature.`;
  if (pinned) return "Pinned. Click or drag to aim it again.";
  return `${isPointed() ? "Point" : "Place"} the ${shapeName(shape)}, and click to pin it.`;
}
