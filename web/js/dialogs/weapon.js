// Fills in an attack's figures from its name and its wielder's size. The engine knows the weapons.

import { ask } from "../engine.js";

/** @typedef {Record<string, any>} Figures */

/** @type {(name: string | undefined, size: DraftCreature["size"]) => Promise<Figures | null>} */
const typical = async (name, size) => (await ask({ ask: "weapon", name: name ?? "", size })).attack;

/** Figures that belong to one weapon, though none is typical of any. */
const OF_A_WEAPON = ["length", "reach", "reach_weapon", "grip", "weight"];

/**
 * The figures that an attack should now have. Another weapon brings all its own. The same one, under another name or
 * in other hands, keeps those that were not typical.
 * @param {Figures} first the attack when the form was opened
 * @param {Figures | null} was typical of it then
 * @param {Figures | null} is typical of it now
 * @param {boolean} isAnother
 */
function refilled(first, was, is, isAnother) {
  const figures = { ...first };
  if (!is) return figures;
  for (const key of [...Object.keys({ ...was, ...is }), ...OF_A_WEAPON]) {
    if (isAnother || first[key] === was?.[key]) figures[key] = is[key];
  }
  figures.length_estimated = (figures.length === first.length ? first : is).length_estimated;
  return figures;
}

/**
 * Watches a draft from the opening of its form. What the user types there is never written over.
 * @param {DraftCreature} draft
 */
export function weaponsOf(draft) {
  const { size } = draft;
  const startOf = (/** @type {Figures} */ attack) => ({ first: { ...attack }, filled: { ...attack } });
  const attacks = [draft, ...(draft.effects ?? [])].flatMap((owner) => owner.attacks ?? []);
  const states = new Map(attacks.map((attack) => [attack, startOf(attack)]));
  /** @type {Promise<unknown>} */
  let latest = Promise.resolve();

  /** @param {Figures} attack */
  async function refill(attack) {
    const { first, filled } = states.get(attack) ?? startOf({});
    states.set(attack, { first, filled });
    const [was, renamed] = [await typical(first.name, size), await typical(attack.name, size)];
    const isAnother = !was || JSON.stringify({ ...was, name: "" }) !== JSON.stringify({ ...renamed, name: "" });
    const figures = refilled(first, was, await typical(attack.name, draft.size), isAnother);
    const isTyped = (/** @type {string} */ key) => key === "name" || attack[key] !== filled[key];
    const keys = Object.keys({ ...filled, ...figures }).filter((key) => !isTyped(key.replace(/_estimated$/, "")));
    for (const key of keys) attack[key] = filled[key] = figures[key];
  }

  return {
    /** @param {DraftAttack[]} attacks those whose name or wielder has changed */
    refill(attacks) {
      const done = latest.then(() => Promise.all(attacks.map(refill)));
      latest = done.catch(() => {});
      return done;
    },
    settled: () => latest,
  };
}
