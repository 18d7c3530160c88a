// Getting on and off a mount.

import { creatureOf } from "./board.js";
import { alter, by, edit } from "./changes.js";
import { swingers } from "./controls.js";
import { ask, notify } from "./engine.js";
import { state } from "./state.js";
import * as transport from "./transport.js";

/**
 * Seats a rider, as part of a change that is under way.
 * @param {string} name
 * @param {string} rides
 * @param {{ by: string }[]} provokes on the way to the mount
 */
export async function mount(name, rides, provokes) {
  const rider = creatureOf(name);
  if (!rider) throw new Error(`${name} is no longer in the encounter.`);
  const creature = { ...rider, rides, elevation: 0, squeezed_into: null };
  const reply = await transport.ask({
    ask: "edit",
    edits: [{ do: "update", name, creature }],
    change: { by, revision: state.board.revision },
  });
  const swings = provokes.length > 0 ? ` Getting there provokes ${swingers(provokes)}.` : "";
  if (reply.answer === "board") notify(`${name} mounts ${rides}.${swings}`);
  return reply;
}

/**
 * Puts a rider on the nearest free ground. The engine can say where that is only once the rider is off.
 * @param {string} name
 */
export async function dismount(name) {
  await alter(name, () => ({ rides: null }));
  const place = (await ask({ ask: "fits", name })).places.at(0);
  if (place) await edit({ do: "move", name, to: place.at, squeezed_into: place.squeezed_into });
  else notify(`There is no room for ${name} beside the mount. Drag ${name} to a free square.`, true);
}
