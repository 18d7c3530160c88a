// Fills in an attack's figures from its name and its wielder's size. The engine knows the weapons.

import { ask } from "../engine.js";

/** @typedef {Record<string, any>} Figures */

/** @type {(name: string | undefined, size: DraftCreature["size"]) => Promise<Figures | null>} */
const typical = async (name, size) => (await ask({ ask: "weapon", name: name ?? "", size })).attack;

/**
 * The figures that an attack should now have. A renamed one keeps those that were not typical of its old name.
 * @param {Figures} first the attack when the form was opened
 * @param {Figures | null} was typical of it then
 * @param {Figures | null} is typical of it now
 */
function refilled(first, was, is) {
  const figures = { ...first };
  if (!is) return figures;
  const renamed = is.name !== first.name;
  const follows = (/** @type {string} */ key) =>
    first[key] === was?.[key] ||
    (renamed && (first[key] === undefined || (key === "length" && first.length_estimated)));
  for (const key of Object.keys({ ...was, ...is, length: 0 })) {
    if (follows(key) && (renamed || was?.[key] !== is[key])) figures[key] = is[key];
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
  const states = new Map(draft.attacks?.map((attack) => [attack, startOf(attack)]));
  /** @type {Promise<unknown>} */
  let latest = Promise.resolve();

  /** @param {Figures} attack */
  async function refill(attack) {
    const { first, filled } = states.get(attack) ?? startOf({});
    states.set(attack, { first, filled });
    const figures = refilled(first, await typical(first.name, size), await typical(attack.name, draft.size));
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
