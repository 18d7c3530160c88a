// The form for a creature. Keys that it does not show are kept.

import { listed, select } from "../board.js";
import { add, alter } from "../changes.js";
import { button, capitalised, iconButton, labelled } from "../controls.js";
import { h } from "../dom.js";
import { centre } from "../map/camera.js";
import { state } from "../state.js";
import { showDialog } from "./dialog.js";
import { draftOf, merged } from "./draft.js";
import { WHOLE, inputsOf } from "./inputs.js";
import { weaponsOf } from "./weapon.js";

/** @typedef {(attacks: DraftAttack[]) => unknown} Refill */

/**
 * @param {DraftAttack} attack
 * @param {Child} remove
 * @param {() => void} redraw
 * @param {Refill} refill
 */
function attackFields(attack, remove, redraw, refill) {
  const { text, bonus, choice, tick, maybe } = inputsOf(attack, redraw);
  return h(
    "fieldset.fields",
    null,
    inputsOf(attack, redraw, () => refill([attack])).text("Attack", "name", { list: "weapons", required: true }),
    bonus("Bonus before size", "bonus_before_size"),
    text("Damage", "damage", { placeholder: "1d8+3" }),
    text("Length (wheel)", "length", { onchange: () => delete attack.length_estimated }),
    text("Printed reach", "reach"),
    choice("Origin (wheel)", "origin", labelled(state.catalog.wheels), "Usual"),
    choice("Weight", "weight", labelled(state.catalog.weights), "By its name"),
    state.board.has_facing && choice("Hand", "hand", labelled(state.catalog.hands), "Usual"),
    text("Range increment", "range_increment"),
    maybe("Provokes", "provokes", "If ranged"),
    maybe("Threatens", "threatens", "Usual"),
    h(
      "div.chips.grow",
      null,
      tick("Reach weapon", "reach_weapon"),
      tick("Ranged", "ranged"),
      tick("Thrown", "thrown"),
      tick("Shot while prone", "while_prone"),
      tick("Touch", "touch"),
      tick("Lance", "lance"),
      tick("Grabs", "grab"),
      tick("Trips", "trip"),
      tick("Unarmed", "unarmed"),
      remove,
    ),
  );
}

/**
 * @param {NonNullable<DraftCreature["effects"]>[number]} effect
 * @param {Child} remove
 * @param {() => void} redraw
 */
function effectFields(effect, remove, redraw) {
  const { text, bonus, choice, tick } = inputsOf(effect, redraw);
  return h(
    "fieldset.fields",
    null,
    text("Effect", "name", { required: true }),
    text("Adds reach", "reach"),
    bonus("Adds sizes", "grow"),
    choice("Form's size", "size", labelled(state.catalog.sizes), "None"),
    choice("Form's shape", "shape", labelled(state.catalog.shapes), "None"),
    bonus("Adds to attack", "attack"),
    bonus(`Adds to ${state.board.words.armor}`, "ac"),
    bonus("Dodge bonus", "dodge"),
    bonus("Adds to damage", "damage"),
    bonus("Adds weapon sizes", "weapon_steps"),
    choice("Lasts", "until", [["next_turn", "Until its turn"]], "Until switched off"),
    h("div.chips.grow", null, tick("Reach on its own turn only", "own_turn"), tick("Switched off", "off"), remove),
  );
}

/**
 * @param {string} heading
 * @param {Child[]} controls
 */
function fold(heading, ...controls) {
  return h("details", null, h("summary", null, heading), h("div.fields", null, controls));
}

/**
 * @param {DraftCreature} draft
 * @param {string | undefined} name what it was called when the form was opened
 * @param {() => void} redraw
 * @param {Refill} refill
 */
function fields(draft, name, redraw, refill) {
  const { text, bonus, choice, tick, several, numbers } = inputsOf(draft, redraw);
  const { words, has_facing } = state.board;
  const defense = (/** @type {string} */ what, /** @type {string} */ key) => {
    const label = `${capitalised(what)} before size`;
    return words.defense_base === 0 ? text(label, key, WHOLE) : bonus(label, key, words.defense_base);
  };
  const [{ attacks = [], effects = [] }, { catalog }] = [draft, state];
  const mounts = new Set(
    [draft.rides ?? [], listed().flatMap((it) => (it.name === name || it.rides ? [] : it.name))].flat(),
  );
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
      inputsOf(draft, redraw, () => refill(attacks)).choice("Size", "size", labelled(catalog.sizes)),
      choice("Shape", "shape", labelled(catalog.shapes), "Usual"),
      text("Height (wheel)", "height", { placeholder: `5'10"` }),
      text("Speed", "speed", { placeholder: "30" }),
      defense(words.armor, "ac_before_size"),
      has_facing && choice("Facing", "facing", labelled(catalog.facings), "None: any way"),
    ),
    fold(
      "Defenses and maneuvers",
      defense(`touch ${words.armor}`, "touch_ac_before_size"),
      defense("flat-footed", "flat_footed_ac_before_size"),
      bonus(`${words.dexterity} modifier`, "dex_modifier"),
      text("Attacks of opportunity", "reactions", { ...WHOLE, min: 0, placeholder: "As the game has it" }),
      text("Damage reduction", "dr", { placeholder: "5/silver" }),
      bonus(`${capitalised(words.maneuver)} before size`, "maneuver_before_size"),
      defense(words.maneuver_defense, "maneuver_defense_before_size"),
      numbers("Bonus for one maneuver", "maneuver_bonus", words.maneuvers),
      numbers(`${capitalised(words.maneuver_defense)} against one maneuver`, "maneuver_defense_bonus", words.maneuvers),
    ),
    fold(
      "Traits and conditions",
      several("Traits", "traits", catalog.traits),
      several("Conditions", "conditions", catalog.conditions),
    ),
    fold(
      "Space and movement",
      text("Printed space", "space"),
      text("Printed reach", "reach"),
      text("Base reach (wheel)", "base_reach"),
      text("Fly speed", "fly_speed"),
      text("Climb speed", "climb_speed"),
      text("Elevation", "elevation"),
      text("How many", "count", { ...WHOLE, min: 1 }),
      choice(
        "Rides",
        "rides",
        [...mounts].map((mount) => [mount, mount]),
        "Nothing",
      ),
      tick("Flies", "flies"),
      tick("Swarm", "swarm"),
    ),
    h(
      "div",
      null,
      attacks.map((it) =>
        attackFields(
          it,
          iconButton("remove", "Remove this attack", changing({ attacks: attacks.filter((other) => other !== it) })),
          redraw,
          refill,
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
          redraw,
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
  showDialog(creature ? `Edit ${creature.name}` : "New creature", ({ finish, redraw }) => {
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      void finish(save);
    };
    /** @type {Refill} */
    const refill = (attacks) => weapons.refill(attacks).then(redraw);
    return h("form", { onsubmit }, fields(draft, creature?.name, redraw, refill));
  });
}
