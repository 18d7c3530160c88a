// The map itself: picture, terrain, grid and walls.

import { feet } from "../controls.js";
import { textScale } from "../dom.js";
import { state } from "../state.js";
import { isLinedUp, placement } from "./lineup.js";
import { box } from "./pen.js";
import { drawLight, drawZoneGround } from "./scenery.js";

/** @typedef {import("./pen.js").Pen} Pen */

/** @param {Pen} pen */
export function drawGround(pen) {
  const { size, floors = [], difficult = [], solid = [] } = state.board.encounter.map;
  pen.fill("ground", (path) => path.rect(0, 0, ...size));
  drawPicture(pen, size);
  for (const floor of floors) {
    pen.fill(floor.height < 0 ? "pit" : "floor", (path) => path.rect(...floor.at, ...floor.size), 0.55);
    pen.lines("door", 0.03, [box(floor.at, floor.size)]);
  }
  const rubble = pen.visible(difficult);
  pen.squares("rubble", rubble, 0.2);
  const peaks = (/** @type {Pair} */ [x, y]) =>
    /** @type {Pair[][]} */ ([
      [
        [x + 0.15, y + 0.75],
        [x + 0.33, y + 0.5],
        [x + 0.51, y + 0.75],
      ],
      [
        [x + 0.5, y + 0.45],
        [x + 0.67, y + 0.22],
        [x + 0.84, y + 0.45],
      ],
    ]);
  if (pen.pixel < 1 / 8) pen.lines("rubble", 0.05, rubble.flatMap(peaks));
  drawZoneGround(pen);
  pen.squares("rock", solid);
  drawGrid(pen, size);
  drawLight(pen);
  for (const { at, height } of pen.pixel < 1 / 28 ? floors : []) {
    pen.text(feet(height), [at[0] + 0.5, at[1] + 0.18], { size: 11 });
  }
}

/**
 * What lies past the map's edge shows only while the picture is being lined up.
 * @param {Pen} pen
 * @param {Pair} edge
 */
function drawPicture({ context }, [columns, rows]) {
  if (!state.picture) return;
  const { size, offset } = placement();
  context.save();
  if (state.tool === "picture") context.imageSmoothingQuality = "high";
  else context.clip(new Path2D(`M0 0H${columns}V${rows}H0z`));
  context.drawImage(state.picture.image, ...offset, ...size);
  context.restore();
}

/** The grid keeps out of the way while the picture's own squares are marked, and then stands out for comparison. */
function gridStyle() {
  if (!state.picture) return { paint: "grid", opacity: 1 };
  if (state.tool !== "picture") return { paint: "ink", opacity: 0.75 };
  return { paint: "accent", opacity: isLinedUp() && !state.marked ? 1 : 0 };
}

/**
 * The lines, and the numbers by which rulings name a square.
 * @param {Pen} pen
 * @param {Pair} size
 */
function drawGrid(pen, size) {
  const spacing = (/** @type {number} */ pixels) => [1, 5, 10, 50].find((every) => every > pixels * pen.pixel) ?? 100;
  const { paint, opacity } = gridStyle();
  for (const axis of [0, 1]) {
    const pair = (/** @type {number} */ along, /** @type {number} */ across) =>
      /** @type {Pair} */ (axis ? [across, along] : [along, across]);
    const first = Math.max(0, Math.floor(pen.from[axis]));
    const shown = Array.from({ length: Math.min(size[axis], pen.to[axis]) - first + 1 }, (_, index) => first + index);
    const lines = shown.filter((line) => line % spacing(9) === 0);
    pen.lines(
      paint,
      0,
      lines.map((line) => [pair(line, 0), pair(line, size[1 - axis])]),
      { opacity, edge: pen.edge * 0.7 },
    );
    const edge = Math.max(-11 * pen.type, pen.from[1 - axis] + 10 * pen.type);
    for (const line of shown.filter((line) => line % spacing(24 * textScale()) === 0 && line < size[axis])) {
      pen.text(String(line), pair(line + 0.5, edge), { size: 10, paint: "soft" });
    }
  }
}

/**
 * Each is hollow, and has its height on its longest stretch.
 * @param {Pen} pen
 * @param {{ line: Pair[], height: number }[]} walls
 */
function drawLowWalls(pen, walls) {
  const lines = walls.map(({ line }) => line);
  pen.lines("wall", 0.2, lines, { cap: "butt" });
  pen.lines("ground", 0.12, lines, { cap: "butt", edge: 0 });
  pen.lines("wall", 0.12, lines, { dashes: [0.04, 0.21], cap: "butt", edge: 0 });
  const length = (/** @type {Pair[]} */ [from, to]) => Math.hypot(to[0] - from[0], to[1] - from[1]);
  for (const { line, height } of pen.pixel < 1 / 14 ? walls : []) {
    const stretches = line.slice(1).map((to, index) => [line[index], to]);
    const [from, to] = stretches.sort((a, b) => length(b) - length(a)).at(0) ?? [];
    if (!from) continue;
    const size = pen.pixel < 1 / 28 ? 10 : 8;
    pen.text(feet(height), [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], { size, paint: "paper", pill: "wall" });
  }
}

/** @param {Pen} pen */
export function drawWalls(pen) {
  const { walls = [], windows = [], doors = [], low_walls = [], size } = state.board.encounter.map;
  // A cropped map keeps walls that run far past its edge.
  pen.context.save();
  pen.context.clip(new Path2D(`M-0.1 -0.1H${size[0] + 0.1}V${size[1] + 0.1}H-0.1z`));
  const leaves = (/** @type {boolean} */ open) =>
    doors.filter((door) => door.open === open).map((door) => [door.from, door.to]);
  drawLowWalls(pen, low_walls);
  pen.lines("wall", 0.11, walls);
  pen.lines("window", 0.1, windows, { dashes: [0.08, 0.06], cap: "butt" });
  pen.lines("door", 0.2, leaves(false), { cap: "butt" });
  pen.lines("door", 0.05, leaves(true), { dashes: [0.12, 0.12] });
  pen.context.restore();
}
