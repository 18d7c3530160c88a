// A copy to edit, whose changes are then laid over whatever the original has become.

/** @typedef {{ name?: string }} Named */

/** @type {WeakMap<object, Named>} what each item of a draft's lists is a copy of, however it is renamed */
const originals = new WeakMap();

/** @type {(first: unknown, second: unknown) => boolean} */
const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);
/** @type {(value: unknown) => value is object} */
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @template {object} Original
 * @param {Original} original
 */
export function draftOf(original) {
  const draft = structuredClone(original);
  for (const [key, list] of Object.entries(draft)) {
    if (!Array.isArray(list)) continue;
    list.forEach((item, index) => isTable(item) && originals.set(item, Object(original)[key][index]));
  }
  return draft;
}

/**
 * `now`, with what `draft` changed in `original`.
 * @template {object} Table
 * @param {object} original
 * @param {Table} draft
 * @param {object} now
 * @returns {Table}
 */
export function merged(original, draft, now) {
  const keys = [...new Set([now, original, draft].flatMap(Object.keys))];
  const value = (/** @type {string} */ key) => {
    const [was, mine, theirs] = [original, draft, now].map((table) => Reflect.get(table, key));
    if (same(was, mine)) return theirs;
    if (key === "meta") return mine;
    if (Array.isArray(mine)) return mergedList(was ?? [], mine, theirs ?? []);
    return isTable(mine) ? merged(was ?? {}, mine, theirs ?? {}) : mine;
  };
  return /** @type {Table} */ (Object.fromEntries(keys.map((key) => [key, value(key)])));
}

/**
 * A list of words, or of things with names. One that was changed here and removed elsewhere comes back.
 * @param {(string | Named)[]} original
 * @param {(string | Named)[]} draft
 * @param {(string | Named)[]} now
 * @returns {(string | Named)[]}
 */
function mergedList(original, draft, now) {
  const nameOf = (/** @type {string | Named} */ item) => (isTable(item) ? item.name : item);
  const originOf = (/** @type {string | Named} */ item) => (isTable(item) ? originals.get(item) : item);
  const unmatched = [...original];
  const kept = now.flatMap((theirs) => {
    const index = unmatched.findIndex((item) => nameOf(item) === nameOf(theirs));
    if (index < 0) return [theirs];
    const [was] = unmatched.splice(index, 1);
    const mine = draft.find((item) => originOf(item) === was);
    return isTable(was) && isTable(mine) && isTable(theirs) ? [merged(was, mine, theirs)] : (mine ?? []);
  });
  const added = draft.filter((item) => {
    const was = original.find((it) => it === originOf(item));
    return was ? unmatched.includes(was) && !same(was, item) : !kept.includes(item);
  });
  return [...kept, ...added];
}
