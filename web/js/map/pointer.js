// Mouse, pen and touch on the map.

import { lacksCaster } from "../area.js";
import { choose, samePlace, select, tokenOf } from "../board.js";
import { face, facingAt } from "../facing.js";
import { state, update } from "../state.js";
import { changeHeight, flier } from "./altitude.js";
import { isNarrow, pan, toMap, zoom } from "./camera.js";
import { shifting } from "./fixtures.js";
import { marking } from "./lineup.js";
import { commitPlan, goTo, planTo } from "./plan.js";
import { seats } from "./seats.js";
import { pointAt, press, shapeOf } from "./tools.js";
import { numberedAt } from "./zones.js";

/** How far a pointer may stray, in pixels, and still have tapped. A mouse that draws is held to less. */
const [SLOP, FINE_SLOP] = [12, 6];

/** The longest pause within a double tap. */
const DOUBLE_MS = 500;

/** How far the wheel turns, in pixels, to change a flier's height. A touchpad sends this in many small parts. */
const WHEEL_NOTCH = 40;

/**
 * @typedef {object} Gesture
 * @property {(now: Pair, before: Pair, event: PointerEvent) => void} drag
 * @property {(now: Pair, dragged: boolean, event: PointerEvent) => unknown} end
 * @property {() => void} [cancel]
 */

/**
 * @param {() => unknown} [tap]
 * @returns {Gesture}
 */
function panning(tap) {
  return {
    drag: (now, before) => pan(now[0] - before[0], now[1] - before[1]),
    end: (_, dragged) => dragged || tap?.(),
  };
}

/**
 * A creature is lifted once it is dragged to another square. An attacker and its target stay chosen, whoever moves.
 * The kind of move is the attacker's, but it may force its target.
 * @param {Token} token
 * @param {Pair} start
 * @returns {Gesture}
 */
function carrying(token, start) {
  const [{ name, at }, [x, y], { selected, target, aim }] = [token, toMap(start), state];
  const keepsPair = target && name !== selected;
  const isPushed = name === target && state.gait === "forced";
  let lifted = false;
  const putDown = () => {
    if (lifted && keepsPair && state.selected === name) update({ selected, target, aim });
  };
  return {
    drag(now) {
      const to = /** @type {Pair} */ ([at[0] + Math.round(toMap(now)[0] - x), at[1] + Math.round(toMap(now)[1] - y)]);
      // Escape drops the plan, and the rest of the drag is then ignored.
      if (lifted ? !state.plan : samePlace(to, at)) return;
      if (state.selected !== name) select(name);
      if (isPushed && !lifted) update({ gait: "forced" });
      lifted = true;
      planTo(to);
    },
    end: (_, __, event) => (lifted ? commitPlan().finally(putDown) : choose(name, event.shiftKey)),
    cancel: putDown,
  };
}

/**
 * A creature turns toward the pointer as its handle is dragged.
 * @param {string} name
 * @returns {Gesture}
 */
function turning(name) {
  const [x, y] = seats().get(name)?.centre ?? [0, 0];
  const cancel = () => update({ turning: null });
  return {
    drag(now) {
      const [right, down] = toMap(now);
      update({ turning: facingAt(Math.atan2(right - x, y - down) / (2 * Math.PI)) });
    },
    end() {
      const facing = state.turning;
      return facing && facing !== tokenOf(name)?.facing ? face(name, facing).finally(cancel) : cancel();
    },
    cancel,
  };
}

/**
 * A line is drawn by a drag, or by a tap at each end.
 * @param {Pair} start
 * @param {boolean} loose
 * @returns {Gesture}
 */
function drawing(start, loose) {
  const begun = state.stroke.length > 0;
  if (!begun) press(toMap(start), loose);
  return {
    drag: (now, _, event) => pointAt(toMap(now), event.shiftKey),
    end(now, dragged, event) {
      const ends = begun || dragged || shapeOf(state.tool) !== "line";
      return ends && state.stroke.length > 0 && press(toMap(now), event.shiftKey);
    },
  };
}

/**
 * An area or a light follows a drag, and stays where that ends.
 * @returns {Gesture}
 */
function aiming() {
  return { drag: (now) => pointAt(toMap(now)), end: (now) => press(toMap(now)) };
}

/**
 * A tap on a creature makes it the area's caster.
 * @param {Pair} start
 */
function choosingCaster(start) {
  const point = toMap(start);
  const under = state.board.tokens.filter(({ body_at, body_width }) =>
    body_at.every((edge, axis) => point[axis] >= edge && point[axis] <= edge + body_width),
  );
  const smallest = under.sort((first, second) => first.body_width - second.body_width).at(0);
  return panning(() => smallest && update({ selected: smallest.name, cursor: null }));
}

/** The last tap that went to a numbered place. The second of a double tap would land on the creature. */
let went = { time: -Infinity, pixel: /** @type {Pair} */ ([0, 0]) };

/**
 * A tap on a numbered place goes there, and one on any other ground backs out.
 * @param {Pair} pixel
 */
function tapGround(pixel) {
  const place = numberedAt(toMap(pixel));
  if (!place || !state.selected) return select(null);
  went = { time: performance.now(), pixel };
  return goTo(state.selected, place);
}

/**
 * @param {Pair} now
 * @param {boolean} loose
 */
function hover(now, loose) {
  if (state.tool === "area") return state.area.pinned || pointAt(toMap(now));
  return state.tool !== "select" && pointAt(toMap(now), loose);
}

/**
 * @param {PointerEvent} event
 * @param {Pair} start
 * @returns {Gesture | undefined}
 */
function gestureFor(event, start) {
  const pressed = /** @type {Element} */ (event.target);
  const button = pressed.closest("button");
  const isSecondTap = performance.now() - went.time < DOUBLE_MS && apart(start, went.pixel) < SLOP;
  if (event.button !== 0 || isSecondTap) return panning();
  if (button?.dataset.pin) return shifting(Number(button.dataset.pin), start);
  if (shapeOf(state.tool) === "point") return aiming();
  if (state.tool === "area") return lacksCaster() ? choosingCaster(start) : aiming();
  if (state.tool === "picture") return state.picture ? marking(start) : panning();
  if (state.tool !== "select") return drawing(start, event.shiftKey);
  if (pressed.closest(".handle") && state.selected) return turning(state.selected);
  if (!button) return panning(() => tapGround(start));
  const token = tokenOf(button.getAttribute("data-name"));
  return token && carrying(token, start);
}

const apart = (/** @type {Pair} */ a, /** @type {Pair} */ b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * One of two fingers has moved. The map follows the point between them.
 * @param {Pair} now
 * @param {Pair} before
 * @param {Pair} other
 */
function pinch(now, before, other) {
  const between = /** @type {Pair} */ ([(before[0] + other[0]) / 2, (before[1] + other[1]) / 2]);
  zoom(Math.max(1, apart(now, other)) / Math.max(1, apart(before, other)), between);
  pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
}

/** @param {HTMLElement} frame */
export function startPointer(frame) {
  /** @type {Map<number, Pair>} */
  const down = new Map();
  /** @type {{ gesture: Gesture, start: Pair, dragged: boolean } | undefined} */
  let active;
  const pixel = (/** @type {MouseEvent} */ event) => {
    const { left, top } = frame.getBoundingClientRect();
    return /** @type {Pair} */ ([event.clientX - left, event.clientY - top]);
  };
  let turned = 0;
  const turn = (/** @type {number} */ pixels) => {
    turned += pixels;
    if (Math.abs(turned) < WHEEL_NOTCH) return;
    changeHeight(-Math.sign(turned));
    turned = 0;
  };
  const abandon = () => {
    active?.gesture.cancel?.();
    active = undefined;
    update({ plan: null, stroke: [] });
  };

  frame.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) down.clear();
    if (state.unfolded === "tools" && isNarrow()) update({ unfolded: null });
    const start = pixel(event);
    const gesture = down.size > 0 ? abandon() : gestureFor(event, start);
    if (!gesture && down.size === 0) return;
    active = gesture ? { gesture, start, dragged: false } : undefined;
    down.set(event.pointerId, start);
    frame.setPointerCapture(event.pointerId);
  });
  frame.addEventListener("pointermove", (event) => {
    const [now, before] = [pixel(event), down.get(event.pointerId)];
    frame.classList.toggle("offering", !before && Boolean(numberedAt(toMap(now))));
    if (!before) return hover(now, event.shiftKey);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    down.set(event.pointerId, now);
    if (other) pinch(now, before, other);
    const slop = event.pointerType === "mouse" && state.tool !== "select" ? FINE_SLOP : SLOP;
    if (active && (active.dragged ||= apart(now, active.start) > slop)) active.gesture.drag(now, before, event);
  });
  frame.addEventListener("pointerup", (event) => {
    down.delete(event.pointerId);
    active?.gesture.end(active.dragged ? pixel(event) : active.start, active.dragged, event);
    active = undefined;
  });
  frame.addEventListener("pointercancel", (event) => down.delete(event.pointerId) && abandon());
  frame.addEventListener("contextmenu", (event) => event.preventDefault());
  frame.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      if (state.plan && flier() && !event.ctrlKey) return turn(event.deltaY);
      zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) * (event.ctrlKey ? 0.01 : 0.002)), pixel(event));
    },
    { passive: false },
  );
}
