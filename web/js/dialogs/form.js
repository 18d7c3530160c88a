// The form for a creature. Keys that the game in force has no use for are not shown, and are kept.

import { listed, select } from "../board.js";
import { add, alter } from "../changes.js";
import { REQUIRED, capitalised, labelled } from "../controls.js";
import { h } from "../dom.js";
import { centre } from "../map/camera.js";
import { state } from "../state.js";
import { showDialog } from "./dialog.js";
import { draftOf, merged } from "./draft.js";
import { WHOLE, inputsOf } from "./inputs.js";
import { areaList, attackList, effectList, fold, otherSpeeds } from "./parts.js";
import { weaponsOf } from "./weapon.js";

/** @typedef {import("./parts.js").Form} Form */
/** @typedef {ReturnType<typeof inputsOf>} Inputs */

/**
 * A defense, as the game's players write it.
 * @param {Inputs} inputs
 * @param {string} what
 * @param {string} key
 */
function defense({ text, bonus }, what, key) {
  const label = `${capitalised(what)} before size`;
  const base = state.board.words.defense_base;
  return base === 0 ? text(label, key, WHOLE) : bonus(label, key, base);
}

/**
 * @param {DraftCreature} draft
 * @param {Form} form
 */
function basics(draft, { redraw, refill }) {
  const inputs = inputsOf(draft, redraw);
  const { text, choice } = inputs;
  const { words, has_wheels, has_facing } = state.board;
  const { sizes, shapes, facings } = state.catalog;
  return h(
    "div.fields",
    null,
    text("Name", "name", { ...REQUIRED, autofocus: true }),
    text("Side", "side", { list: "sides" }),
    inputsOf(draft, redraw, () => refill(draft.attacks ?? [])).choice("Size", "size", labelled(sizes)),
    choice("Shape", "shape", labelled(shapes), "Usual"),
    has_wheels && text("Height", "height", { placeholder: `5'10"` }),
    text("Speed", "speed", { placeholder: "30" }),
    defense(inputs, words.armor, "ac_before_size"),
    has_facing && choice("Facing", "facing", labelled(facings), "None: any way"),
  );
}

/** @param {Inputs} inputs */
function defenses(inputs) {
  const { text, bonus, numbers } = inputs;
  const { words } = state.board;
  return fold(
    "Defenses and maneuvers",
    defense(inputs, `touch ${words.armor}`, "touch_ac_before_size"),
    defense(inputs, "flat-footed", "flat_footed_ac_before_size"),
    bonus(`${words.dexterity} modifier`, "dex_modifier"),
    text("Attacks of opportunity", "reactions", { ...WHOLE, min: 0, placeholder: "As the game has it" }),
    text("Of those, used", "reactions_used", { ...WHOLE, min: 0 }),
    text("Damage reduction", "dr", { placeholder: "5/silver" }),
    bonus(`${capitalised(words.maneuver)} before size`, "maneuver_before_size"),
    defense(inputs, words.maneuver_defense, "maneuver_defense_before_size"),
    numbers("Bonus for one maneuver", "maneuver_bonus", words.maneuvers),
    numbers(`${capitalised(words.maneuver_defense)} against one maneuver`, "maneuver_defense_bonus", words.maneuvers),
  );
}

/**
 * @param {DraftCreature} draft
 * @param {() => void} redraw
 */
function senses(draft, redraw) {
  const own = draft.senses ?? {};
  const { text, tick } = inputsOf(own, redraw, () => (draft.senses = own));
  return fold(
    "Senses and light",
    text("Darkvision", "darkvision"),
    text("Blindsense", "blindsense"),
    text("Blindsight", "blindsight"),
    text("Tremorsense", "tremorsense"),
    inputsOf(draft, redraw).text("Light carried", "light", { placeholder: "Its radius" }),
    h(
      "div.chips.grow",
      null,
      tick("Low-light vision", "low_light"),
      tick("Sees in darkness", "see_in_darkness"),
      tick("Sees the invisible", "see_invisible"),
    ),
  );
}

/**
 * The creatures that a key may name.
 * @param {string | null | undefined} named the one that it names now
 * @param {(token: Token) => boolean} keep
 * @returns {[string, string][]}
 */
function others(named, keep) {
  const names = listed().flatMap((token) => (keep(token) ? token.name : []));
  return [...new Set([named ?? [], names].flat())].map((name) => [name, name]);
}

/**
 * @param {DraftCreature} draft
 * @param {string | undefined} name what it was called when the form was opened
 * @param {Form} form
 */
function fields(draft, name, form) {
  const inputs = inputsOf(draft, form.redraw);
  const { text, choice, tick, several, json } = inputs;
  const lists = [attackList, areaList, effectList].map((list) => list(draft, form));
  const sides = new Set(state.board.encounter.creature.flatMap(({ side }) => side ?? []));
  const suggestions = (/** @type {string} */ id, /** @type {string[]} */ words) =>
    h(
      "datalist",
      { id },
      words.map((value) => h("option", { value })),
    );
  return [
    basics(draft, form),
    defenses(inputs),
    fold(
      "Traits and conditions",
      several("Traits", "traits", state.catalog.traits),
      several("Conditions", "conditions", state.catalog.conditions),
      choice(
        "Holds",
        "holds",
        others(draft.holds, (it) => it.name !== name),
        "No one",
      ),
      json("Your own data, as JSON", "meta"),
    ),
    senses(draft, form.redraw),
    fold(
      "Space and movement",
      text("Printed space", "space"),
      state.board.has_wheels ? text("Base reach", "base_reach") : text("Printed reach", "reach"),
      otherSpeeds(inputs),
      text("Elevation", "elevation"),
      text("How many", "count", { ...WHOLE, min: 1 }),
      choice(
        "Rides",
        "rides",
        others(draft.rides, (it) => it.name !== name && !it.rides),
        "Nothing",
      ),
      tick("Flies", "flies"),
      tick("Swarm", "swarm"),
    ),
    lists.map(({ sets }) => sets),
    h(
      "div.actions.foot",
      null,
      lists.map(({ add }) => add),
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
  const draft = creature ? draftOf(creature) : { name: "", size: "medium", at: centre() };

  const weapons = weaponsOf(draft);
  async function save() {
    await weapons.settled();
    if (!creature) return add(draft);
    // Only what was changed here is sent, so that a change made elsewhere meanwhile stands.
    const settled = draft.shape === creature.shape ? {} : { shape_estimated: false };
    const { target } = state;
    await alter(creature.name, (now) => ({ ...merged(creature, draft, now), ...settled }));
    select(draft.name, target);
  }
  const dialog = showDialog(creature ? `Edit ${creature.name}` : "New creature", ({ finish, redraw }) => {
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      void finish(save);
    };
    const refill = (/** @type {DraftAttack[]} */ attacks) => weapons.refill(attacks).then(redraw);
    return h("form", { onsubmit }, fields(draft, creature?.name, { redraw, refill }));
  });
  const opened = JSON.stringify(draft);
  dialog.holdsWork = () => JSON.stringify(draft) !== opened;
}
