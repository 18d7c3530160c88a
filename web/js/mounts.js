// Getting on and off a mount.

import { alter, change, send, setting } from "./changes.js";
import { ask, notify, orThrow } from "./engine.js";

/**
 * @param {string} name
 * @param {string} rides
 */
export function mount(name, rides) {
  return alter(name, () => ({ rides, elevation: undefined, squeezed_into: null }));
}

/**
 * Puts a rider on the nearest free ground. The engine can say where that is only once the rider is off.
 * @param {string} name
 */
export function dismount(name) {
  return change(async () => {
    const off = orThrow(await send([setting(name, { rides: null })]));
    const place = (await ask({ ask: "fits", name })).places.at(0);
    if (place) return send(place.edits, true);
    notify(`There is no room for ${name} beside the mount. Drag ${name} to a free square.`, true);
    return off;
  });
}
