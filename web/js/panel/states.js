// A creature's conditions, traits and effects. Those that are on have a chip, and a list holds the rest.

import { alter } from "../changes.js";
import { adder, capitalised, chip, title } from "../controls.js";
import { state } from "../state.js";
import { row } from "./working.js";

/** The catalog lists the commonest first, and this many have a chip even when they are off. */
const AT_HAND = 3;

/** @typedef {NonNullable<Creature["effects"]>[number]} Effect */
/** @typedef {{ label: string, on: boolean, kept?: boolean, flip: () => unknown }} Switch */

/**
 * @param {Creature} creature
 * @param {"conditions" | "traits"} key
 * @returns {Switch[]}
 */
function wordSwitches(creature, key) {
  const wordsOf = (/** @type {Creature} */ creature) => /** @type {string[]} */ (creature[key] ?? []);
  const flipped = (/** @type {string[]} */ words, /** @type {string} */ word) =>
    words.includes(word) ? words.filter((other) => other !== word) : [...words, word];
  return state.catalog[key].map((word) => ({
    label: title(word),
    on: wordsOf(creature).includes(word),
    flip: () => alter(creature.name, (now) => ({ [key]: flipped(wordsOf(now), word) })),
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

/** @param {Creature} creature */
export function states(creature) {
  const conditions = divide(wordSwitches(creature, "conditions"), AT_HAND);
  const traits = divide(wordSwitches(creature, "traits"), 0);
  const effects = divide(effectSwitches(creature), AT_HAND);
  return [
    row(
      "State",
      conditions.chips,
      adder("Add a condition or trait", { Conditions: conditions.rest, Traits: traits.rest }),
    ),
    traits.chips.length > 0 && row("Traits", traits.chips),
    row("Effects", effects.chips, effects.rest.length > 0 && adder("Add another effect", { Effects: effects.rest })),
  ];
}
