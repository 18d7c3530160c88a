// Turning a creature. The catalog lists the facings clockwise from north.

import { tokenOf } from "./board.js";
import { change, edit, send } from "./changes.js";
import { state } from "./state.js";

/**
 * In turns, clockwise from north.
 * @param {Facing} facing
 */
export function angleOf(facing) {
  const { facings } = state.catalog;
  return facings.indexOf(facing) / facings.length;
}

/**
 * The facing that is nearest to an angle.
 * @param {number} turns clockwise from north, and no less than -1
 */
export function facingAt(turns) {
  const { facings } = state.catalog;
  return facings[Math.round((turns + 1) * facings.length) % facings.length];
}

/**
 * @param {string} name
 * @param {Facing | null} facing
 */
export function face(name, facing) {
  return edit({ do: "face", name, facing });
}

/**
 * Turns a creature to the next facing. One that has none starts at north.
 * @param {string} name
 * @param {number} direction 1 for clockwise, or -1
 */
export function turn(name, direction) {
  return change(() => {
    const now = tokenOf(name)?.facing;
    const facing = facingAt(now ? angleOf(now) + direction / state.catalog.facings.length : 0);
    return send([{ do: "face", name, facing }]);
  });
}
