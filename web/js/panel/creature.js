// The selected creature, and the changes to it that take one click.

import { creatureOf, problemsOf, select, tokenOf } from "../board.js";
import { add, alter, alterAttack, by, change, edit, remove } from "../changes.js";
import { button, chip, feet, iconButton, segments, stepButton, title } from "../controls.js";
import { showCard } from "../dialogs/card.js";
import { showForm } from "../dialogs/form.js";
import { h } from "../dom.js";
import { good } from "../engine.js";
import { livery, notesOn } from "../map/pieces.js";
import { dismount, mount } from "../mounts.js";
import { state, update } from "../state.js";
import * as transport from "../transport.js";
import { ownAreas } from "./area.js";
import { facingRow } from "./facing.js";
import { splitButton } from "./split.js";
import { briefEffects, conditionRow, effectRows } from "./states.js";
import { grappleRows, turnRow } from "./turn.js";
import { reasons, row } from "./working.js";

/**
 * @param {[string, string]} labels for down and up
 * @param {string} shown
 * @param {(direction: number) => unknown} step
 * @param {[boolean, boolean]} atEnd
 */
function stepper([down, up], shown, step, [lowest, highest]) {
  return h(
    "div.stepper",
    null,
    stepButton("minus", down, () => step(-1), { disabled: lowest }),
    h("span", null, shown),
    stepButton("plus", up, () => step(1), { disabled: highest }),
  );
}

/**
 * @param {Token} token
 * @param {Creature} creature
 */
function body({ name, size }, { elevation = 0, burrow_speed }) {
  const maySink = Boolean(burrow_speed || state.board.encounter.map.zones?.length);
  const { sizes } = state.catalog;
  const resize = (/** @type {number} */ direction) =>
    change(() => {
      const next = sizes[sizes.indexOf(tokenOf(name)?.size ?? size) + direction] ?? size;
      return transport.ask({ ask: "edit", edits: [{ do: "size", name, size: next }], change: { by } });
    });
  const raise = (/** @type {number} */ direction) =>
    alter(name, ({ elevation = 0 }) => {
      const next = elevation + direction * state.board.height_step_ft;
      return { elevation: next * elevation < 0 ? 0 : next };
    });
  const height = `${feet(Math.abs(elevation))} ${elevation < 0 ? "down" : "up"}`;
  return row(
    "Body",
    stepper(["Smaller", "Larger"], title(size), resize, [size === sizes[0], size === sizes.at(-1)]),
    stepper(["Lower", "Higher"], height, raise, [elevation <= 0 && !maySink, false]),
  );
}

/** @param {Creature} creature */
function weapons({ name, attacks = [] }) {
  const weapon = (/** @type {(typeof attacks)[number]} */ attack, /** @type {number} */ index) => {
    const [chosen, ready] = [state.aim.with === attack.name, attack.ready !== false];
    return h(
      "span.joined",
      { class: !ready && "stowed" },
      chip(attack.name, chosen, () => update({ aim: { ...state.aim, with: chosen ? undefined : attack.name } })),
      button(ready ? "stow" : "draw", () => alterAttack(name, index, { ready: !ready }), {
        "aria-label": `${ready ? "Stow" : "Draw"} ${attack.name}`,
      }),
    );
  };
  const grip = (/** @type {(typeof attacks)[number]} */ attack, /** @type {number} */ index) =>
    attack.reach_weapon &&
    (state.board.changes_grip || (attack.grip === "short" && !state.board.has_wheels)) &&
    segments(
      `Grip on ${attack.name}`,
      [
        ["long", "Long grip"],
        ["short", "Short grip"],
      ],
      attack.grip ?? "long",
      (grip) => alterAttack(name, index, { grip }),
    );
  return (
    attacks.length > 0 &&
    row(
      "Weapon",
      attacks.map((attack, index) => [weapon(attack, index), grip(attack, index)]),
    )
  );
}

/** With a target, the ruling comes first, and what a turn seldom needs is folded away. */
function isWhole() {
  return !state.target || state.unfolded === "panel";
}

function moreButton() {
  const open = state.unfolded === "panel";
  const flip = () => update({ unfolded: open ? null : "panel" });
  return (
    state.target && button(open ? "Less" : "More…", flip, { class: "chip bare when-roomy", "aria-expanded": open })
  );
}

/** @param {Token} token */
function riding({ name, rides, mounts }) {
  const riders = state.board.tokens.filter((other) => other.rides === name);
  const link = (/** @type {string} */ other) => button(other, () => select(other), { class: "chip" });
  const offer = (/** @type {string} */ other) => button(`Mount ${other}`, () => mount(name, other), { class: "chip" });
  return [
    mounts.length > 0 && isWhole() && row("Ride", mounts.map(offer)),
    rides &&
      row(
        "Rides",
        link(rides),
        button("Dismount", () => dismount(name), { class: "chip" }),
      ),
    riders.length > 0 &&
      row(
        "Carries",
        riders.map((rider) => link(rider.name)),
      ),
  ];
}

/** @param {Token} token */
function surroundings({ name, shares_with }) {
  const places = good(state.answers.fits)?.places.slice(0, 8) ?? [];
  const settle = (/** @type {(typeof places)[number]} */ { at, squeezed_into, edits }) =>
    button(`${at}${squeezed_into ? " squeezed" : ""}`, () => edit(...edits), { class: "chip" });
  return [
    shares_with.length > 0 &&
      row(
        "Shares with",
        shares_with.map((other) => button(other, () => select(other), { class: "chip" })),
      ),
    problemsOf(name).length > 0 && h("div.problems", null, reasons(problemsOf(name))),
    places.length > 0 && row("Fits at", places.map(settle)),
    splitButton(name),
  ];
}

export function creatureCard() {
  const [token, creature] = [tokenOf(state.selected), creatureOf(state.selected)];
  if (!token || !creature) return [];
  const { name } = token;
  return h(
    "section.card",
    { "aria-label": "Selected creature" },
    h(
      "header",
      null,
      h("span.face", { style: livery(token), "aria-hidden": true }, token.initials),
      h(
        "div.grow",
        null,
        h("h2", null, name),
        h("p.soft", null, [creature.side, notesOn(token, creature)].filter(Boolean).join(" · ")),
      ),
      iconButton("edit", "Edit", () => showForm(creature)),
      iconButton("copy", "Duplicate", () => add({ ...creature, rides: null, holds: null })),
      iconButton("card", "Reach card", () => showCard(name)),
      iconButton("remove", "Remove", () => remove(name)),
    ),
    h(
      "div.switches",
      null,
      weapons(creature),
      turnRow(token, briefEffects(creature), moreButton()),
      grappleRows(token),
      ownAreas(creature),
      facingRow(token),
      conditionRow(creature),
      isWhole() && [body(token, creature), effectRows(creature)],
    ),
    riding(token),
    surroundings(token),
  );
}
