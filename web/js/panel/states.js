// A creature's conditions, traits and effects. Those that are on have a chip, and a list holds the rest.

import { creatureOf, hasScenery } from "../board.js";
import { alter, change, send } from "../changes.js";
import { adder, capitalised, chip, feet, title } from "../controls.js";
import { state } from "../state.js";
import { row } from "./working.js";

/** The catalog lists the commonest first, and this many have a chip even when they are off. */
const AT_HAND = 3;

/** @typedef {NonNullable<Creature["effects"]>[number]} Effect */
/** @typedef {{ label: string, on: boolean, kept?: boolean, brief?: boolean, flip: () => unknown }} Switch */

/**
 * @param {Creature} creature
 * @returns {Switch[]}
 */
function conditionSwitches({ name, conditions = [] }) {
  const flip = (/** @type {(typeof conditions)[number]} */ word) =>
    change(() => {
      const isOn = creatureOf(name)?.conditions?.includes(word);
      return send([{ do: "conditions", name, [isOn ? "remove" : "add"]: [word] }]);
    });
  return state.catalog.conditions.map((word) => ({
    label: title(word),
    on: conditions.includes(word),
    flip: () => flip(word),
  }));
}

/**
 * @param {Creature} creature
 * @returns {Switch[]}
 */
function traitSwitches({ name, traits = [] }) {
  const flip = (/** @type {(typeof traits)[number]} */ word) =>
    alter(name, ({ traits: now = [] }) => ({
      traits: now.includes(word) ? now.filter((other) => other !== word) : [...now, word],
    }));
  return state.catalog.traits.map((word) => ({
    label: title(word),
    on: traits.includes(word),
    flip: () => flip(word),
  }));
}

/**
 * @param {Creature} creature
 * @returns {Switch[]}
 */
function effectSwitches({ name, effects = [] }) {
  const like = (/** @type {Effect} */ effect) => (/** @type {Effect} */ other) =>
    effect.name.toLowerCase() === other.name.toLowerCase();
  const own = effects.filter((effect) => !state.catalog.effects.some(like(effect)));
  const isOn = (/** @type {Effect[]} */ all, /** @type {Effect} */ effect) =>
    all.some((it) => like(effect)(it) && !it.off);
  // Only an effect that the catalog or a size button can give back as it was is taken out. Any other is kept, and switched off.
  const isStock = (/** @type {Effect} */ effect) =>
    [...state.catalog.effects, { name: "resized", grow: effect.grow }].some(
      (stock) => JSON.stringify(stock) === JSON.stringify(effect),
    );
  const flipped = (/** @type {Effect[]} */ all, /** @type {Effect} */ effect) => {
    if (!all.some(like(effect))) return [...all, effect];
    const off = isOn(all, effect);
    return all.flatMap((it) => (!like(effect)(it) ? it : off && isStock(it) ? [] : { ...it, off }));
  };
  return [...state.catalog.effects, ...own].map((effect) => ({
    label: capitalised(effect.name),
    on: isOn(effects, effect),
    kept: effects.some(like(effect)),
    brief: Boolean((effects.find(like(effect)) ?? effect).until),
    flip: () => alter(name, ({ effects: now = [] }) => ({ effects: flipped(now, effect) })),
  }));
}

/**
 * @param {Switch[]} switches
 * @param {number} atHand
 */
function divide(switches, atHand) {
  const shown = switches.filter(({ on, kept }, index) => on || kept || index < atHand);
  const rest = switches.filter((it) => !shown.includes(it)).sort((a, b) => a.label.localeCompare(b.label));
  return {
    chips: shown.map(({ label, on, flip }) => chip(label, on, flip)),
    rest: rest.map(({ label, flip }) => /** @type {[string, () => unknown]} */ ([label, flip])),
  };
}

/**
 * A chip for each effect that lasts until its turn.
 * @param {Creature} creature
 */
export function briefEffects(creature) {
  const switches = effectSwitches(creature).filter(({ brief }) => brief);
  return divide(switches, switches.length).chips;
}

/** @param {Creature} creature */
export function conditionRow(creature) {
  const conditions = divide(conditionSwitches(creature), AT_HAND);
  const groups = { Conditions: conditions.rest, Traits: divide(traitSwitches(creature), 0).rest };
  return row("State", conditions.chips, adder("Add a condition or trait", groups));
}

/** @param {Creature} creature */
function torchChip({ name, light }) {
  const flip = () => alter(name, (now) => ({ light: now.light ? null : state.catalog.torch_ft }));
  const label = light && light !== state.catalog.torch_ft ? `Light, ${feet(light)}` : "Torch";
  return (Boolean(light) || hasScenery()) && chip(label, Boolean(light), flip);
}

/** @param {Creature} creature */
export function effectRows(creature) {
  const traits = divide(traitSwitches(creature), 0).chips;
  const lasting = effectSwitches(creature).filter(({ brief }) => !brief);
  const { chips, rest } = divide(lasting, AT_HAND);
  return [
    traits.length > 0 && row("Traits", traits),
    row("Effects", torchChip(creature), chips, rest.length > 0 && adder("Add another effect", { Effects: rest })),
  ];
}
