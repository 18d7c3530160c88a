// Getting on and off a mount.

import { change, send, setting } from "./changes.js";
import { swingers } from "./controls.js";
import { ask, notify, orThrow } from "./engine.js";

/**
 * Seats a rider, as part of a change that is under way.
 * @param {string} name
 * @param {Answer<"move">} route to the mount
 */
export async function mount(name, route) {
  const reply = await send(route.mount_edits);
  const swings = route.provokes.length > 0 ? ` Getting there provokes ${swingers(route.provokes)}.` : "";
  if (reply.answer === "board") notify(`${name} mounts ${route.mount}.${swings}`);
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
    if (place) return send(place.edits, true);
    notify(`There is no room for ${name} beside the mount. Drag ${name} to a free square.`, true);
    return off;
  });
}
