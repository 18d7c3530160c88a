// What to call an encounter, and which versions to keep and offer. It is src/protocol/store/, which the server uses too.

import * as engine from "../../npm/engine.js";

export {
  copy_text as copyText,
  drops_work as dropsWork,
  first_text as firstText,
  named_text as namedText,
} from "../../npm/engine.js";

/**
 * @param {string} name
 * @param {string | null} [by]
 * @returns {Asked<"edit">}
 */
export function renameRequest(name, by) {
  return JSON.parse(engine.rename_request(name, by));
}

/**
 * A row, with what its text says of itself.
 * @param {Omit<Row, "cast" | "trouble">} row
 * @param {string} text
 * @returns {Row}
 */
export function describedRow(row, text) {
  return JSON.parse(engine.described_row(JSON.stringify(row), text));
}

/**
 * @param {Version[]} versions
 * @returns {Version}
 */
export function nextVersion(versions) {
  return JSON.parse(engine.next_version(JSON.stringify(versions), Date.now()));
}

/**
 * The times of the versions to remove after one is added.
 * @param {Version[]} versions
 */
export function surplusTimes(versions) {
  return timesOf(engine.surplus_versions(JSON.stringify(versions)));
}

/**
 * The times of the offers that end when one is dismissed.
 * @param {Version[]} versions
 * @param {number} time
 */
export function dismissedTimes(versions, time) {
  return timesOf(engine.dismissed_versions(JSON.stringify(versions), time));
}

/**
 * @param {Version[]} versions
 * @param {string} id
 * @param {string} file
 * @returns {Status["offers"]}
 */
export function offersOf(versions, id, file) {
  return JSON.parse(engine.offered_versions(JSON.stringify(versions), id, file));
}

/** @param {string} json */
function timesOf(json) {
  /** @type {Version[]} */
  const versions = JSON.parse(json);
  return versions.map(({ time }) => time);
}
