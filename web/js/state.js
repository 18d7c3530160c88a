// The one state object. Every change goes through `update`, and the views that it concerns redraw once a frame.

/** `board`, `catalog` and `status` are set before any view runs. */
export const state = /** @type {State} */ (
  /** @type {Partial<State>} */ ({
    answers: {},
    text: "",
    saving: 0,
    silent: false,
    heeded: null,
    picture: null,
    lacking: null,
    camera: { x: 0, y: 0, scale: 48 },
    frame: [1, 1],
    theme: "light",
    selected: null,
    target: null,
    aim: {},
    tab: "attack",
    maneuver: "trip",
    overlay: "reach",
    gait: "walk",
    safest: false,
    strikes: false,
    plan: null,
    turning: null,
    moved: null,
    tool: "select",
    heights: { floor: "3 ft", low_wall: "3 ft" },
    area: { shape: "burst", size: "20 ft", height: "", end: "", tall: "", aura: false, pinned: false, best: false },
    fixture: { radius: "20 ft", kind: "", spread: "" },
    picked: null,
    cursor: null,
    stroke: [],
    marked: null,
    notice: null,
    unfolded: null,
  })
);

/** @type {{ needs: () => unknown[], draw: () => void, drawn?: unknown[] }[]} */
const views = [];
/** @type {(() => void)[]} */
const followers = [];
let frame = 0;

/** @param {Partial<State>} patch */
export function update(patch) {
  Object.assign(state, patch);
  followers.forEach((follow) => follow());
  frame ||= requestAnimationFrame(redraw);
}

/**
 * Adds a view, which is drawn in any frame in which one of the values that it `needs` is new.
 * @param {() => unknown[]} needs
 * @param {() => void} draw
 */
export function view(needs, draw) {
  views.push({ needs, draw });
  update({});
}

/**
 * Calls `follow` at once after every update.
 * @param {() => void} follow
 */
export function afterUpdate(follow) {
  followers.push(follow);
}

function redraw() {
  frame = 0;
  for (const view of views) {
    const needs = view.needs();
    if (view.drawn && needs.every((value, index) => value === view.drawn?.[index])) continue;
    view.drawn = needs;
    view.draw();
  }
}
