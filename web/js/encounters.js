// Starting, opening and keeping whole encounters.

import { orThrow } from "./engine.js";
import { saving } from "./sync.js";
import * as transport from "./transport.js";

/** @param {Action} action */
export function act(action) {
  return saving(async () => orThrow(await transport.act(action)), true);
}

export async function list() {
  return orThrow(await transport.list());
}

/**
 * A time, as a list or a message gives it.
 * @param {number} time
 * @param {"short" | "medium"} [timeStyle]
 */
export function when(time, timeStyle = "short") {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle });
}
