// The parts of a creature's form that there may be several of: attacks, effects and areas.

import { REQUIRED, iconButton, labelled } from "../controls.js";
import { fieldOf, h } from "../dom.js";
import { state } from "../state.js";
import { inputsOf } from "./inputs.js";

/** @typedef {NonNullable<DraftCreature["effects"]>[number]} DraftEffect */
/** @typedef {NonNullable<DraftCreature["areas"]>[number]} DraftArea */

/**
 * @typedef {object} Form
 * @property {() => void} redraw
 * @property {(attacks: DraftAttack[]) => unknown} refill fills in their figures from their names
 */

/**
 * @param {string} heading
 * @param {Child[]} controls
 */
export function fold(heading, ...controls) {
  return h("details", null, h("summary", null, heading), h("div.fields", null, controls));
}

/**
 * A set of fields for each item of a list, and the button that adds one.
 * @template {object} Item
 * @param {object} owner
 * @param {{ key: string, noun: string, blank: Item, fields: (item: Item, remove: Child, form: Form) => Child }} kind
 * @param {Form} form
 */
function listOf(owner, { key, noun, blank, fields }, form) {
  /** @type {Item[]} */
  const items = Reflect.get(owner, key) ?? [];
  const set = (/** @type {Item[]} */ next) => [Reflect.set(owner, key, next), form.redraw()];
  const one = (/** @type {Item} */ item) => {
    const remove = iconButton("remove", `Remove this ${noun}`, () => set(items.filter((other) => other !== item)));
    return h("fieldset.fields", null, fields(item, remove, form));
  };
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.detail > 1) return;
    const home = fieldOf(event).closest("fieldset, form");
    set([...items, { ...blank }]);
    home?.querySelector(`.sets.${key}`)?.lastElementChild?.querySelector("input")?.focus();
  };
  return {
    sets: h("div.sets", { class: key }, items.map(one)),
    add: h("button", { type: "button", onclick, "data-key": key }, `Add an ${noun}`),
  };
}

/**
 * @param {DraftCreature | DraftEffect} owner
 * @param {Form} form
 */
export function attackList(owner, form) {
  return listOf(owner, { key: "attacks", noun: "attack", blank: {}, fields: attackFields }, form);
}

/**
 * @param {DraftCreature} draft
 * @param {Form} form
 */
export function effectList(draft, form) {
  return listOf(draft, { key: "effects", noun: "effect", blank: {}, fields: effectFields }, form);
}

/**
 * @param {DraftCreature} draft
 * @param {Form} form
 */
export function areaList(draft, form) {
  /** @type {DraftArea} */
  const blank = { name: "breath", shape: "cone", feet: 30 };
  return listOf(draft, { key: "areas", noun: "area", blank, fields: areaFields }, form);
}

/**
 * @param {DraftAttack} attack
 * @param {Child} remove
 * @param {Form} form
 * @returns {Child}
 */
function attackFields(attack, remove, { redraw, refill }) {
  const { text, bonus, choice, tick, maybe } = inputsOf(attack, redraw);
  const { has_wheels, has_facing } = state.board;
  return [
    inputsOf(attack, redraw, () => refill([attack])).text("Attack", "name", { list: "weapons", ...REQUIRED }),
    bonus("Bonus before size", "bonus_before_size"),
    text("Damage", "damage", { placeholder: "1d8+3" }),
    has_wheels
      ? text("Length", "length", { onchange: () => delete attack.length_estimated })
      : text("Printed reach", "reach"),
    text("Range increment", "range_increment"),
    h("div.chips.grow", null, !has_wheels && tick("Reach weapon", "reach_weapon"), tick("Ranged", "ranged"), remove),
    fold(
      "More about this attack",
      has_wheels
        ? choice("Origin", "origin", labelled(state.catalog.wheels), "Usual")
        : choice("Grip", "grip", labelled(["long", "short"]), "Usual"),
      choice("Weight", "weight", labelled(state.catalog.weights), "Usual"),
      has_facing && choice("Hand", "hand", labelled(state.catalog.hands), "Usual"),
      maybe("Provokes", "provokes", "If ranged"),
      maybe("Threatens", "threatens", "Usual"),
      maybe("Ready", "ready", "Usual"),
      h(
        "div.chips.grow",
        null,
        tick("Thrown", "thrown"),
        tick("Shot while prone", "while_prone"),
        tick("Touch", "touch"),
        tick("Lance", "lance"),
        tick("Grabs", "grab"),
        tick("Trips", "trip"),
        tick("Unarmed", "unarmed"),
      ),
    ),
  ];
}

/** @param {ReturnType<typeof inputsOf>} inputs */
export function otherSpeeds({ text }) {
  return [
    text("Fly speed", "fly_speed"),
    text("Climb speed", "climb_speed"),
    text("Swim speed", "swim_speed"),
    text("Burrow speed", "burrow_speed"),
  ];
}

/**
 * @param {DraftEffect} effect
 * @param {Child} remove
 * @param {Form} form
 */
function effectFields(effect, remove, form) {
  const inputs = inputsOf(effect, form.redraw);
  const { text, bonus, choice, tick } = inputs;
  const attacks = attackList(effect, form);
  return [
    text("Effect", "name", REQUIRED),
    text("Adds reach", "reach"),
    bonus("Adds sizes", "grow"),
    bonus("Adds to attack", "attack"),
    bonus(`Adds to ${state.board.words.armor}`, "ac"),
    bonus("Dodge bonus", "dodge"),
    bonus("Adds to damage", "damage"),
    bonus("Adds weapon sizes", "weapon_steps"),
    choice("Lasts", "until", [["next_turn", "Until its turn"]], "Until switched off"),
    h("div.chips.grow", null, tick("Reach on its own turn only", "own_turn"), tick("Switched off", "off"), remove),
    fold(
      "A new form",
      choice("Form's size", "size", labelled(state.catalog.sizes), "None"),
      choice("Form's shape", "shape", labelled(state.catalog.shapes), "None"),
      text("Form's speed", "speed"),
      otherSpeeds(inputs),
      attacks.sets,
      attacks.add,
    ),
  ];
}

/**
 * @param {DraftArea} area
 * @param {Child} remove
 * @param {Form} form
 */
function areaFields(area, remove, { redraw }) {
  const { text, choice } = inputsOf(area, redraw);
  return [
    text("Area", "name", REQUIRED),
    choice("Area's shape", "shape", labelled(state.catalog.area_shapes)),
    text("Radius or length", "feet", REQUIRED),
    remove,
  ];
}
