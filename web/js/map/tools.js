// The map's tools, and the edits that their strokes make.

import { setArea } from "../area.js";
import { samePlace, select } from "../board.js";
import { edit } from "../changes.js";
import { byId } from "../dom.js";
import { state, update } from "../state.js";
import { fit, onMap } from "./camera.js";
import { addFixture } from "./fixtures.js";
import { lineUp } from "./lineup.js";

/** @type {{ tool: Tool, label: string, key: string, shape?: "line" | "squares" | "point" | "free" }[]} */
export const TOOLS = [
  { tool: "select", label: "Select", key: "v" },
  { tool: "area", label: "Area", key: "c" },
  { tool: "wall", label: "Wall", key: "w", shape: "line" },
  { tool: "low_wall", label: "Low wall", key: "l", shape: "line" },
  { tool: "door", label: "Door", key: "d", shape: "line" },
  { tool: "window", label: "Window", key: "i", shape: "line" },
  { tool: "difficult", label: "Difficult", key: "r", shape: "squares" },
  { tool: "solid", label: "Solid", key: "b", shape: "squares" },
  { tool: "floor", label: "Floor", key: "f", shape: "squares" },
  { tool: "zone", label: "Zone", key: "z", shape: "squares" },
  { tool: "light", label: "Light", key: "h", shape: "point" },
  { tool: "erase", label: "Erase", key: "e", shape: "free" },
  { tool: "picture", label: "Picture", key: "p" },
];

/** The eraser's radius, in squares. */
const RUBBER = 0.2;

/** @param {Tool} tool */
export function shapeOf(tool) {
  if (tool === "zone" && state.fixture.spread.trim()) return "point";
  return TOOLS.find((known) => known.tool === tool)?.shape;
}

/** @param {Tool} tool */
export function takeTool(tool) {
  if (tool !== "select") select(tool === "area" ? state.selected : null);
  const area = { ...state.area, pinned: false, best: false };
  update({ tool, stroke: [], marked: null, picked: null, cursor: null, area });
  if (tool === "picture" && state.picture) fit();
  byId("map").focus();
}

/**
 * Moves the cursor. A line's ends snap to the grid's corners, unless they are `loose`.
 * @param {Pair} point
 */
export function pointAt(point, loose = false) {
  const shape = shapeOf(state.tool);
  const fine = (/** @type {number} */ value) => Math.round(value * 20) / 20;
  const snap = shape === "squares" ? Math.floor : shape === "free" || loose ? fine : Math.round;
  const cursor = onMap([snap(point[0]), snap(point[1])], shape === "squares" ? 1 : 0);
  if (state.cursor && samePlace(cursor, state.cursor)) return;
  update({ cursor, stroke: shape === "free" && state.stroke.length > 0 ? [...state.stroke, cursor] : state.stroke });
}

/**
 * Pins an area, lines up the picture, places a light, begins a stroke, or ends the one that is begun.
 * @param {Pair} point
 */
export function press(point, loose = false) {
  pointAt(point, loose);
  if (state.tool === "area") return setArea({ pinned: true });
  if (state.tool === "picture") return lineUp();
  const { stroke, cursor } = state;
  if (!cursor) return;
  if (shapeOf(state.tool) === "point") return addFixture(cursor);
  update({ stroke: stroke.length > 0 ? [] : [cursor], picked: null });
  if (stroke.length > 0) return endStroke(stroke, cursor);
}

/**
 * @param {Pair[]} stroke
 * @param {Pair} to
 */
async function endStroke(stroke, to) {
  const { at, size } = rectangle(stroke[0], to);
  if (state.tool === "zone") return addFixture(at, size);
  if (state.heights[state.tool]?.trim() === "") throw new Error("Type a height above the map first.");
  const made = editFor(stroke, to);
  if (made) return edit(made);
}

/**
 * @param {Pair} from
 * @param {Pair} to
 * @returns {{ at: Pair, size: Pair }}
 */
export function rectangle([x1, y1], [x2, y2]) {
  return { at: [Math.min(x1, x2), Math.min(y1, y2)], size: [Math.abs(x1 - x2) + 1, Math.abs(y1 - y2) + 1] };
}

/**
 * @param {Pair[]} stroke
 * @param {Pair} to
 * @returns {Edit | undefined}
 */
function editFor(stroke, to) {
  const [{ tool }, from] = [state, stroke[0]];
  const [{ at, size }, height] = [rectangle(from, to), state.heights[tool] ?? ""];
  if (tool === "erase") return erasing(stroke);
  if (tool === "floor") return { do: tool, floor: { at, size, height } };
  if (tool === "difficult" || tool === "solid") {
    const square = (/** @type {number} */ index) =>
      /** @type {Pair} */ ([at[0] + (index % size[0]), at[1] + Math.floor(index / size[0])]);
    return { do: tool, squares: Array.from({ length: size[0] * size[1] }, (_, index) => square(index)) };
  }
  if (samePlace(from, to)) return;
  if (tool === "low_wall") return { do: tool, wall: { line: [from, to], height } };
  if (tool === "door") return { do: tool, door: { from, to } };
  if (tool === "wall" || tool === "window") return { do: tool, points: [from, to] };
}

/**
 * A square is cleared only if the eraser went well inside it, so that rubbing out a wall spares the ground beside it.
 * @param {Pair[]} stroke
 * @returns {Edit}
 */
function erasing(stroke) {
  const trail = stroke.flatMap((to, index) => {
    const from = stroke[Math.max(0, index - 1)];
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / RUBBER) || 1;
    return Array.from({ length: steps }, (_, step) => to.map((end, axis) => end + ((from[axis] - end) * step) / steps));
  });
  const inside = trail.filter((point) => point.every((value) => Math.abs(value - Math.round(value)) > RUBBER));
  const squares = new Map(
    inside.map((point) => [point.map(Math.floor).join(), /** @type {Pair} */ (point.map(Math.floor))]),
  );
  return { do: "rub_out", stroke, squares: [...squares.values()] };
}
