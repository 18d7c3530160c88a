// The map's lights and zones, as their tools place, move, change and remove them.

import { samePlace } from "../board.js";
import { change, edit, send } from "../changes.js";
import { button, capitalised, dropdown, feet, field, labelled, title } from "../controls.js";
import { fieldOf, h } from "../dom.js";
import { icon } from "../icons.js";
import { state, update } from "../state.js";
import { onMap, reveal, toMap } from "./camera.js";

/** Those that the tool in hand is for. */
function fixtures() {
  const { lights = [], zones = [] } = state.board.encounter.map;
  return state.tool === "light" ? lights : state.tool === "zone" ? zones : [];
}

export function pickedFixture() {
  return state.picked === null ? undefined : fixtures().at(state.picked);
}

/**
 * The edit that adds one, or replaces the one at `index`.
 * @param {Fixture} fixture
 * @param {number | null} [index]
 * @returns {Edit}
 */
function putting(fixture, index) {
  return "kind" in fixture ? { do: "put_zone", zone: fixture, index } : { do: "put_light", light: fixture, index };
}

function chosenKind() {
  const kinds = state.board.zone_kinds.map(({ kind }) => kind);
  return kinds.includes(state.fixture.kind) ? state.fixture.kind : kinds[0];
}

/**
 * Adds a light, or a zone that is a rectangle of this `size` or else a spread.
 * @param {Pair} at
 * @param {Pair} [size]
 */
export async function addFixture(at, size) {
  const { radius, spread } = state.fixture;
  update({ picked: null });
  if (state.tool === "zone")
    return edit(putting({ kind: chosenKind(), at, ...(size ? { size } : { radius: spread }) }));
  if (!radius.trim()) throw new Error("Type the light's radius above the map first.");
  return edit(putting({ at, radius }));
}

/** @param {(now: Fixture) => { at?: Pair, kind?: string, radius?: string }} keys */
function alterPicked(keys) {
  return change(async () => {
    const now = pickedFixture();
    return now ? send([putting({ ...now, ...keys(now) }, state.picked)]) : state.board;
  });
}

/**
 * @param {Fixture} fixture
 * @param {Pair} by
 */
function shifted(fixture, [dx, dy]) {
  const [width, height] = sizeOf(fixture) ?? [0, 0];
  const [x, y] = [fixture.at[0] + dx, fixture.at[1] + dy];
  return /** @type {Pair} */ ([onMap([x, y], width)[0], onMap([x, y], height)[1]]);
}

/** @param {Fixture} fixture */
export function sizeOf(fixture) {
  return ("size" in fixture && fixture.size) || undefined;
}

/** @param {Pair} by */
export function nudgePicked(by) {
  return alterPicked((now) => ({ at: shifted(now, by) }));
}

export function removePicked() {
  const { picked: index, tool } = state;
  update({ picked: null });
  if (index !== null) return change(() => send([{ do: tool === "light" ? "remove_light" : "remove_zone", index }]));
}

/**
 * A press on a pin picks it, and a drag moves it.
 * @param {number} picked
 * @param {Pair} start
 * @returns {import("./pointer.js").Gesture}
 */
export function shifting(picked, start) {
  const [fixture, [x, y]] = [fixtures()[picked], toMap(start)];
  const placeAt = (/** @type {Pair} */ now) =>
    shifted(fixture, [Math.round(toMap(now)[0] - x), Math.round(toMap(now)[1] - y)]);
  const cancel = () => update({ stroke: [], cursor: null });
  update({ picked, cursor: null });
  return {
    drag: (now) => update({ stroke: [fixture.at], cursor: placeAt(now) }),
    end: (now) => [cancel(), samePlace(placeAt(now), fixture.at) || alterPicked(() => ({ at: placeAt(now) }))],
    cancel,
  };
}

/**
 * A button on each, while its tool is in hand.
 * @param {number} unit pixels to a square
 */
export function pins(unit) {
  return fixtures().map((fixture, index) => {
    const inset = sizeOf(fixture) ? 0.5 : 0;
    const [x, y] = fixture.at;
    const label = `${"kind" in fixture ? title(fixture.kind) : "Light"} at ${fixture.at}`;
    return button(icon(state.tool === "light" ? "light" : "zone"), () => update({ picked: index }), {
      class: "pin",
      style: `left:${(x + inset) * unit}px;top:${(y + inset) * unit}px`,
      title: label,
      "aria-label": label,
      "aria-pressed": index === state.picked,
      "data-pin": String(index),
      onfocus: (/** @type {FocusEvent} */ event) => fieldOf(event).matches(":focus-visible") && reveal(fixture.at),
    });
  });
}

/**
 * The radius of the one that is picked, or else of the next.
 * @param {"radius" | "spread"} key
 */
function radiusField(key) {
  const picked = pickedFixture();
  if (picked && sizeOf(picked)) return null;
  const oninput = (/** @type {Event} */ event) =>
    picked || update({ fixture: { ...state.fixture, [key]: fieldOf(event).value } });
  const onchange = (/** @type {Event} */ event) => {
    const radius = fieldOf(event).value.trim();
    if (picked && radius) void alterPicked(() => ({ radius }));
  };
  const value = picked ? feet(Number(picked.radius)) : state.fixture[key];
  return field("Radius", h("input", { value, size: 5, placeholder: key === "spread" && "none", oninput, onchange }));
}

function lightChoice() {
  const { light = "normal" } = state.board.encounter.map;
  const levels = labelled(state.catalog.light_levels);
  const choice = dropdown(levels, light, (level) => edit({ do: "light", level }), { "aria-label": "Everywhere" });
  return field("Everywhere", choice);
}

function kindChoice() {
  const picked = pickedFixture();
  /** @type {[string, string][]} */
  const kinds = state.board.zone_kinds.map((it) => [it.kind, capitalised(it.title)]);
  const choose = (/** @type {string} */ kind) =>
    picked ? alterPicked(() => ({ kind })) : update({ fixture: { ...state.fixture, kind } });
  return dropdown(kinds, picked && "kind" in picked ? picked.kind : chosenKind(), choose, {
    "aria-label": "Kind of zone",
  });
}

/** What the two tools put above the map. */
export function fixtureControls() {
  return [
    state.tool === "light" ? [lightChoice(), radiusField("radius")] : [kindChoice(), radiusField("spread")],
    pickedFixture() && [button("Remove it", removePicked), button("Done", () => update({ picked: null }))],
  ];
}
