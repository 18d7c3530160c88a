// The map's layers, bottom to top: the ground with its overlays, the pieces, and the marks of a move or a ruling.

import { tokenOf } from "../board.js";
import { byId, render, textScale } from "../dom.js";
import { afterUpdate, state, update, view } from "../state.js";
import { keepAboveFloor } from "./altitude.js";
import { drawAreaGround } from "./area.js";
import { inView, openView, reveal } from "./camera.js";
import { drawGround, drawWalls } from "./ground.js";
import { drawMarks } from "./marks.js";
import { penFor } from "./pen.js";
import { UNIT, pieces } from "./pieces.js";
import { startPointer } from "./pointer.js";
import { drawRulingGround } from "./rulings.js";
import { startToolbars } from "./toolbars.js";
import { drawZones, shading } from "./zones.js";

/** The least squares, in pixels, at which a token's label can be read and a door's handle pressed. */
const [LABEL_SQUARE, HANDLE_SQUARE] = [48, 56];
/** On squares that are smaller, either would hide the map. */
const SMALLEST = 24;

function placePieces() {
  const [{ x, y, scale }, layer] = [state.camera, byId("pieces")];
  layer.style.transform = `translate(${x}px, ${y}px) scale(${scale / UNIT})`;
  layer.classList.toggle("far", scale < 34);
  // Labels and handles shrink with the map only so far.
  const grown = (/** @type {number} */ from) => String(Math.max(1, from / Math.max(scale, SMALLEST)));
  layer.style.setProperty("--label", grown(LABEL_SQUARE * textScale()));
  layer.style.setProperty("--handle", grown(HANDLE_SQUARE));
}

/** A move that a button made may have ended out of sight. */
function followMove() {
  const [token, [from, to]] = [tokenOf(state.moved?.name ?? null), inView()];
  if (token?.at.some((line, axis) => line <= from[axis] || line + token.width > to[axis]))
    reveal(token.at, token.width);
}

export function startMap() {
  const frame = byId("map");
  const measure = () => update({ frame: [frame.clientWidth, frame.clientHeight] });
  new ResizeObserver(measure).observe(frame);
  measure();
  const sheet = () => [state.camera, state.frame, state.theme, state.board];
  const zones = () => [
    shading(),
    state.tab,
    !state.plan,
    ...["threat", "danger", "range", "approach", "charge", "threatened", "attack", "area", "scenery", "view"].map(
      (key) => Reflect.get(state.answers, key),
    ),
  ];
  // A bar that was drawn in this frame has changed the map's height, and the observer has not yet seen that.
  view(
    () => [state.board.encounter.map.size.join(), state.status.id, state.frame[0]],
    () => [measure(), openView()],
  );
  view(() => [state.moved], followMove);
  view(
    () => [...sheet(), state.picture, state.tool, !state.marked, ...zones()],
    () => {
      const pen = penFor("ground");
      [drawGround, drawZones, drawRulingGround, drawAreaGround, drawWalls].forEach((draw) => draw(pen));
    },
  );
  view(() => [state.camera, state.frame], placePieces);
  view(
    () => [state.board, state.selected, state.target, state.turning, state.tool, state.picked],
    () => render(byId("pieces"), pieces()),
  );
  view(
    () => [
      ...sheet(),
      state.answers,
      state.plan,
      state.moved,
      state.tab,
      state.cursor,
      state.stroke,
      state.marked,
      state.tool,
    ],
    () => drawMarks(penFor("marks")),
  );
  view(
    () => [state.tool],
    () => (frame.dataset.tool = state.tool),
  );
  afterUpdate(keepAboveFloor);
  startPointer(frame);
  startToolbars();
}
