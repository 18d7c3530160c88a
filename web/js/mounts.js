// Getting on and off a mount.

import { change, send, setting } from "./changes.js";
import { swingers } from "./controls.js";
import { ask, notify, orThrow } from "./engine.js";

/**
 * Seats a rider, as part of a change that is under way.
 * @param {string} name
 * @param {string} rides
 * @param {{ by: string }[]} provokes on the way to the mount
 */
export async function mount(name, rides, provokes) {
  const reply = await send([setting(name, { rides, elevation: 0, squeezed_into: null })]);
  const swings = provokes.length > 0 ? ` Getting there provokes ${swingers(provokes)}.` : "";
  if (reply.answer === "board") notify(`${name} mounts ${rides}.${swings}`);
  return reply;
}

/**
 * Puts a rider on the nearest free ground. The engine can say where that is only once the rider is off.
 * @param {string} name
 */
export function dismount(name) {
  return change(async () => {
    const off = orThrow(await send([setting(name, { rides: null })]));
    const place = (await ask({ ask: "fits", name })).places.at(0);
    if (place) return send([{ do: "move", name, to: place.at, squeezed_into: place.squeezed_into }], true);
    notify(`There is no room for ${name} beside the mount. Drag ${name} to a free square.`, true);
    return off;
  });
}
