// Creatures and doors as real buttons, so that the keyboard and screen readers can reach them.

import { choose, tokenOf } from "../board.js";
import { edit } from "../changes.js";
import { arrowed, button, feet, spelt, title } from "../controls.js";
import { h } from "../dom.js";
import { angleOf } from "../facing.js";
import { icon } from "../icons.js";
import { state } from "../state.js";
import { reveal } from "./camera.js";
import { pins } from "./fixtures.js";
import { elbowRoom, seats } from "./seats.js";

/** Pixels to a square in this layer, before the camera scales it. */
export const UNIT = 64;

/**
 * The style of a side, which differs from others in outline as well as in colour.
 * @param {Token} token
 */
export function livery({ colour, corners }) {
  return `--team:${colour};--corner:${corners.join("% ")}%`;
}

/**
 * Those that it was given come first, and then those that follow from them or from a hold.
 * @param {Token} token
 * @param {Creature} creature
 */
function conditionsOf(token, { conditions = [] }) {
  return [...new Set([...conditions, ...token.conditions])];
}

/**
 * What is worth saying about a creature besides its name.
 * @param {Token} token
 * @param {Creature} creature
 */
export function notesOn(token, creature) {
  const { size, at, body_at, body_width, width, feet_ft, rides, holds, facing, expiring } = token;
  const { count, swarm, light } = creature;
  const squeezed = body_width < width || body_at.join() !== at.join();
  const notes = [
    swarm ? `${title(size)} swarm` : title(size),
    count && `×${count}`,
    feet_ft && `at ${feet(feet_ft)}`,
    squeezed && "squeezed",
    rides && `riding ${rides}`,
    holds && `holding ${holds}`,
    light && "with a light",
    facing && `facing ${facing}`,
    ...conditionsOf(token, creature)
      .map(spelt)
      .filter((word) => !expiring.includes(word)),
    expiring.length > 0 && `${expiring.join(", ")} until its turn`,
  ];
  return notes.filter(Boolean).join(", ");
}

/** @param {import("./seats.js").Seat} seat */
function styleOf({ centre, side, layer }) {
  const [left, top] = centre.map((line) => (line - side / 2) * UNIT);
  return `left:${left}px;top:${top}px;--side:${side * UNIT}px;z-index:${layer}`;
}

/**
 * As many of a creature's states as its token has room for, and a count of the rest. An hourglass says that its turn
 * will end some.
 * @param {Token} token
 * @param {Creature} creature
 * @param {import("./seats.js").Seat} seat
 */
function stateBadge(token, creature, { side, cramped }) {
  const words = [...new Set([...conditionsOf(token, creature).map(spelt), ...token.expiring])];
  const shown = words.slice(0, side > 1 ? 2 : 1).map((word) => word.slice(0, cramped ? 4 : 14));
  const rest = words.length - shown.length;
  const expires = token.expiring.length > 0 && icon("hourglass");
  return shown.length > 0 && h("span.states", null, expires, shown.join(", "), rest > 0 && ` +${rest}`);
}

/** @param {Token} token */
function shownFacing({ name, facing }) {
  return (name === state.selected && state.turning) || facing;
}

/** @param {Token} token */
function nose(token) {
  const facing = shownFacing(token);
  return facing && h("i.nose", { class: facing, style: `rotate:${angleOf(facing)}turn` });
}

/** What the selected creature is turned by. The keyboard has keys of its own, and the buttons in the panel. */
function handle() {
  const token = state.board.has_facing && tokenOf(state.selected);
  const seat = token && seats().get(token.name);
  if (!token || !seat) return null;
  const facing = shownFacing(token);
  const style = `${styleOf({ ...seat, layer: 202 })};rotate:${facing ? angleOf(facing) : 0}turn`;
  return h("div.turner", { style }, h("div.handle", { class: !facing && "idle", title: "Drag to turn" }, icon("up")));
}

function tokens() {
  const [{ tokens, encounter, problems }, seated] = [state.board, seats()];
  const troubled = new Set(problems.flatMap((problem) => problem.creatures));
  const named = [...seated.values()].filter((seat) => !seat.cramped);
  const rooms = elbowRoom(named, ({ centre: [x, y], side }) => [x, y + side / 2], 3);
  return tokens.map((token, index) => {
    const [{ name }, creature, seat] = [token, encounter.creature[index], seated.get(token.name)];
    if (!seat) return null;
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
    const height = token.feet_ft && arrowed(token.feet_ft);
    const tag = [creature.count && `×${creature.count}`, height].filter(Boolean).join(" ");
    const attributes = {
      class: [
        role,
        seat.cramped && "sharing",
        seat.ridden && "ridden",
        creature.swarm && "swarm",
        (creature.elevation ?? 0) > 0 && "aloft",
        (creature.elevation ?? 0) < 0 && "sunk",
        ...conditionsOf(token, creature),
      ]
        .filter(Boolean)
        .join(" "),
      style: `${styleOf(seat)};${livery(token)};--room:${rooms.get(seat) ?? 0}`,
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
      nose(token),
      h("span.face", null, token.initials),
      tag && h("span.tag", null, tag),
      Boolean(creature.light) && h("i.torch"),
      troubled.has(name) && h("span.alarm", null, "!"),
      stateBadge(token, creature, seat),
      !seat.cramped && h("span.name", null, name),
    );
  });
}

function doors() {
  return (state.board.encounter.map.doors ?? []).map((door) => {
    const [x, y] = [0, 1].map((axis) => (door.from[axis] + door.to[axis]) / 2);
    const label = `${door.open ? "Close" : "Open"} the door at ${Math.floor(x)},${Math.floor(y)}`;
    const attributes = {
      class: door.open ? "latch open" : "latch",
      style: `left:${x * UNIT}px;top:${y * UNIT}px`,
      title: label,
      "aria-label": label,
      onfocus: (/** @type {FocusEvent} */ event) =>
        /** @type {Element} */ (event.target).matches(":focus-visible") && reveal([x, y], 0),
    };
    return button(icon("door"), () => edit({ do: "door", door: { ...door, open: !door.open } }), attributes);
  });
}

export function pieces() {
  return [h("div", null, tokens()), h("div", null, doors()), h("div", null, pins(UNIT)), handle()];
}
