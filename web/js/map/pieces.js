// Creatures and doors as real buttons, so that the keyboard and screen readers can reach them.

import { choose } from "../board.js";
import { edit } from "../changes.js";
import { feet, title } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { state } from "../state.js";
import { reveal } from "./camera.js";

/** Pixels to a square in this layer, before the camera scales it. */
export const UNIT = 64;

/**
 * Sides differ in outline as well as in colour.
 * @param {Token} token
 */
export function sideClass({ side }) {
  return side === null ? "side-none" : `side-${side % 5}`;
}

/**
 * What is worth saying about a creature besides its name.
 * @param {Token} token
 * @param {Creature} creature
 */
export function notesOn({ size, at, body_at, body_width, width, feet_ft }, { count, swarm, conditions = [] }) {
  const squeezed = body_width < width || body_at.join() !== at.join();
  const notes = [
    swarm ? `${title(size)} swarm` : title(size),
    count && `×${count}`,
    feet_ft && `at ${feet(feet_ft)}`,
    squeezed && "squeezed",
  ];
  return [...notes, ...conditions.map((condition) => title(condition).toLowerCase())].filter(Boolean).join(", ");
}

/**
 * Creatures on the same squares divide them, and the smaller lie on top of the larger.
 * @param {Token} token
 * @param {Token[]} group
 * @param {number} place its place in the group
 */
function styleOf({ body_at: [x, y], body_width, size }, group, place) {
  const across = Math.ceil(Math.sqrt(group.length));
  const cell = body_width / across;
  const [column, row] = group.length === 2 ? [place, place] : [place % across, Math.floor(place / across)];
  const small = body_width === 1 && state.catalog.sizes.indexOf(size) < state.catalog.sizes.indexOf("small");
  const side = group.length === 2 ? cell * 1.16 : group.length > 1 ? cell * 0.96 : small ? 0.6 : cell - 0.12;
  const [left, top] = [x + (column + 0.5) * cell - side / 2, y + (row + 0.5) * cell - side / 2].map(
    (edge) => edge * UNIT,
  );
  return `left:${left}px;top:${top}px;--side:${side * UNIT}px;z-index:${100 - body_width}`;
}

function tokens() {
  const { tokens, encounter, problems } = state.board;
  const troubled = new Set(problems.flatMap((problem) => problem.creatures));
  /** @type {Map<string, Token[]>} */
  const groups = new Map();
  const seats = tokens.map((token) => {
    const key = [token.body_at, token.body_width].join();
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    return { group, place: group.push(token) - 1 };
  });
  return tokens.map((token, index) => {
    const [{ name }, creature, { group, place }] = [token, encounter.creature[index], seats[index]];
    const role = name === state.selected ? "selected" : name === state.target ? "target" : "";
    const words = [
      name,
      creature.side,
      notesOn(token, creature),
      `square ${token.at}`,
      troubled.has(name) && "out of place",
      role,
    ];
    const label = words.filter(Boolean).join(", ");
    const height = token.feet_ft && `${token.feet_ft > 0 ? "↑" : "↓"}${Number(Math.abs(token.feet_ft).toFixed(1))}`;
    const tag = [creature.count && `×${creature.count}`, height].filter(Boolean).join(" ");
    const attributes = {
      class: [
        sideClass(token),
        role,
        group.length > 1 && "sharing",
        creature.swarm && "swarm",
        ...(creature.conditions ?? []),
      ]
        .filter(Boolean)
        .join(" "),
      style: styleOf(token, group, place),
      title: label,
      "aria-label": label,
      "data-name": name,
      // A click with no count comes from the keyboard or a screen reader. The pointer's are handled with its drags.
      onclick: (/** @type {MouseEvent} */ event) => void (event.detail === 0 && choose(name, event.shiftKey)),
      onfocus: (/** @type {FocusEvent} */ event) =>
        /** @type {Element} */ (event.target).matches(":focus-visible") && reveal(token.at, token.width),
    };
    return h(
      "button.token",
      attributes,
      h("span.face", null, token.initials),
      tag && h("span.tag", null, tag),
      troubled.has(name) && h("span.alarm", null, "!"),
      group.length === 1 &&
        h(
          "span.name",
          null,
          name,
          creature.conditions && h("i", null, ` ${creature.conditions.map(title).join(", ").toLowerCase()}`),
        ),
    );
  });
}

function doors() {
  return (state.board.encounter.map.doors ?? []).map((door) => {
    const [x, y] = [0, 1].map((axis) => (door.from[axis] + door.to[axis]) / 2);
    const label = `${door.open ? "Close" : "Open"} the door at ${Math.floor(x)},${Math.floor(y)}`;
    const attributes = {
      class: door.open && "open",
      style: `left:${x * UNIT}px;top:${y * UNIT}px`,
      title: label,
      "aria-label": label,
      onclick: () => void edit({ do: "door", door: { ...door, open: !door.open } }),
      onfocus: (/** @type {FocusEvent} */ event) =>
        /** @type {Element} */ (event.target).matches(":focus-visible") && reveal([x, y], 0),
    };
    return h("button.latch", attributes, icon("door"));
  });
}

export function pieces() {
  return [h("div", null, tokens()), h("div", null, doors())];
}
