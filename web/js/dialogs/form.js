// The form for a creature. Lengths and dice go to the engine as they were typed, and keys that it lacks are kept.

import { select } from "../board.js";
import { add, alter } from "../changes.js";
import { button, dropdown, field, iconButton, labelled } from "../controls.js";
import { fieldOf, h } from "../dom.js";
import { centre } from "../map/camera.js";
import { state } from "../state.js";
import { showDialog } from "./dialog.js";

/**
 * A number as a person would have typed it: 5'10" and not 5.8333.
 * @param {number} number
 */
function typed(number) {
  const inches = Math.round(number * 12);
  const inInches = inches % 3 !== 0 && Math.abs(number * 12 - inches) < 1e-6;
  return inInches ? `${Math.floor(inches / 12)}'${inches % 12}"` : Number(number.toFixed(2));
}

/**
 * Controls that write straight into `draft`.
 * @param {object} draft
 */
function inputsOf(draft) {
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) => void Reflect.set(draft, key, value);
  const get = (/** @type {string} */ key) => Reflect.get(draft, key);
  return {
    /** @type {(label: string, key: string, more?: Record<string, unknown>) => Child} */
    text(label, key, more = {}) {
      const read = (/** @type {string} */ text) =>
        text.trim() === "" ? undefined : more.type === "number" ? Number(text) : text.trim();
      const value = typeof get(key) === "number" ? typed(get(key)) : get(key);
      return field(
        label,
        h("input", {
          value,
          autocomplete: "off",
          oninput: (/** @type {Event} */ event) => set(key, read(fieldOf(event).value)),
          ...more,
        }),
      );
    },
    /** @type {(label: string, key: string, words: string[], blank?: string) => Child} */
    choice(label, key, words, blank) {
      const none = /** @type {[string, string][]} */ (blank ? [["", blank]] : []);
      return field(
        label,
        dropdown([...none, ...labelled(words)], get(key) ?? "", (word) => set(key, word || undefined)),
      );
    },
    /** @type {(label: string, key: string, usual?: boolean) => Child} */
    tick(label, key, usual = false) {
      const onchange = (/** @type {Event} */ event) => set(key, fieldOf(event).checked);
      return h("label.tick", null, h("input", { type: "checkbox", checked: get(key) ?? usual, onchange }), label);
    },
  };
}

const WHOLE = { type: "number" };

/**
 * @param {DraftAttack} attack
 * @param {Child} remove
 * @param {() => void} redraw
 */
function attackFields(attack, remove, redraw) {
  const { text, choice, tick } = inputsOf(attack);
  const fillIn = () => {
    const known = state.catalog.weapons.find(({ name }) => name === attack.name?.toLowerCase());
    if (known && attack.length === undefined) Object.assign(attack, known, { name: attack.name });
    redraw();
  };
  return h(
    "fieldset.fields",
    null,
    text("Attack", "name", { list: "weapons", required: true, onchange: fillIn }),
    text("Bonus before size", "bonus_before_size", WHOLE),
    text("Damage", "damage", { placeholder: "1d8+3" }),
    text("Length (wheel)", "length", { onchange: () => delete attack.length_estimated }),
    text("Printed reach", "reach"),
    choice("Origin (wheel)", "origin", state.catalog.wheels, "Usual"),
    h(
      "div.chips.grow",
      null,
      tick("Reach weapon", "reach_weapon"),
      tick("Ranged", "ranged"),
      tick("Threatens", "threatens", true),
      remove,
    ),
  );
}

/**
 * @param {NonNullable<DraftCreature["effects"]>[number]} effect
 * @param {Child} remove
 */
function effectFields(effect, remove) {
  const { text, choice } = inputsOf(effect);
  return h(
    "fieldset.fields",
    null,
    text("Effect", "name", { required: true }),
    text("Adds reach", "reach"),
    text("Adds sizes", "grow", WHOLE),
    choice("Form's size", "size", state.catalog.sizes, "None"),
    choice("Form's shape", "shape", state.catalog.shapes, "None"),
    remove,
  );
}

/**
 * @param {DraftCreature} draft
 * @param {() => void} redraw
 */
function fields(draft, redraw) {
  const [{ text, choice, tick }, { attacks = [], effects = [] }] = [inputsOf(draft), draft];
  const changing = (/** @type {Partial<DraftCreature>} */ keys) => () => [Object.assign(draft, keys), redraw()];
  const sides = new Set(state.board.encounter.creature.flatMap(({ side }) => side ?? []));
  const suggestions = (/** @type {string} */ id, /** @type {string[]} */ words) =>
    h(
      "datalist",
      { id },
      words.map((value) => h("option", { value })),
    );
  return [
    h(
      "div.fields",
      null,
      text("Name", "name", { required: true, autofocus: true }),
      text("Side", "side", { list: "sides" }),
      choice("Size", "size", state.catalog.sizes),
      choice("Shape", "shape", state.catalog.shapes, "Usual"),
      text("Height (wheel)", "height", { placeholder: `5'10"` }),
      text("Speed", "speed", { placeholder: "30" }),
      text("AC before size", "ac_before_size", WHOLE),
    ),
    h(
      "details",
      null,
      h("summary", null, "More"),
      h(
        "div.fields",
        null,
        text("Maneuver bonus before size", "maneuver_before_size", WHOLE),
        text("Damage reduction", "dr", { placeholder: "5/silver" }),
        text("Printed space", "space"),
        text("Printed reach", "reach"),
        text("Base reach (wheel)", "base_reach"),
        text("Elevation", "elevation"),
        text("How many", "count", { ...WHOLE, min: 1 }),
        tick("Flies", "flies"),
        tick("Swarm", "swarm"),
      ),
    ),
    h(
      "div",
      null,
      attacks.map((it) =>
        attackFields(
          it,
          iconButton("remove", "Remove this attack", changing({ attacks: attacks.filter((other) => other !== it) })),
          redraw,
        ),
      ),
    ),
    h(
      "div",
      null,
      effects.map((it) =>
        effectFields(
          it,
          iconButton("remove", "Remove this effect", changing({ effects: effects.filter((other) => other !== it) })),
        ),
      ),
    ),
    h(
      "div.actions",
      null,
      button("Add an attack", changing({ attacks: [...attacks, {}] })),
      button("Add an effect", changing({ effects: [...effects, {}] })),
      h("span.grow"),
      h("button.primary", null, "Save"),
    ),
    suggestions("sides", [...sides]),
    suggestions(
      "weapons",
      state.catalog.weapons.map(({ name }) => name),
    ),
  ];
}

/** @param {Creature} [creature] the one to edit; without it, a new one */
export function showForm(creature) {
  /** @type {DraftCreature} */
  const draft = structuredClone(creature) ?? { name: "", size: "medium", at: centre() };
  async function save() {
    if (!creature) return add(draft);
    // Only what was changed here is sent, so that a change made elsewhere meanwhile stands.
    const changed = Object.entries(draft).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(creature, key)),
    );
    const settled = changed.some(([key]) => key === "shape") ? { shape_estimated: false } : {};
    const { target } = state;
    await alter(creature.name, () => ({ ...Object.fromEntries(changed), ...settled }));
    select(draft.name, target);
  }
  showDialog(creature ? `Edit ${creature.name}` : "New creature", ({ attempt, close, redraw }) => {
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      void attempt(() => save().then(close));
    };
    return h("form", { onsubmit }, fields(draft, redraw));
  });
}
