// The picture under the map. It belongs to one encounter, whatever its name.

import { orThrow } from "./engine.js";
import { afterUpdate, state, update } from "./state.js";
import { saving } from "./sync.js";
import * as transport from "./transport.js";

const RETRY_MS = 3000;

/** Which picture of which encounter is to be shown. */
let wanted = "";
let retry = 0;
/** It ends when the picture that is being fetched has come, or has not. */
export let loading = Promise.resolve();

/** @param {Blob} blob */
async function decoded(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  const isReadable = await image.decode().then(
    () => true,
    () => false,
  );
  if (isReadable) return image;
  URL.revokeObjectURL(image.src);
}

async function load() {
  clearTimeout(retry);
  const key = wanted;
  const name = state.board.encounter.map.image;
  if (!name) return;
  const blob = await transport.picture();
  const image = blob && (await decoded(blob));
  if (key !== wanted || state.picture) return;
  update({ picture: image ? { name, image, blob } : null, lacking: image ? null : name });
  if (!blob) retry = window.setTimeout(load, RETRY_MS);
}

/**
 * Gives the encounter the picture that it names.
 * @param {Blob} blob
 */
export async function supplyPicture(blob) {
  const image = await decoded(blob);
  if (!image) throw new Error("the picture cannot be read");
  URL.revokeObjectURL(image.src);
  await saving(async () => orThrow(await transport.supplyPicture(blob)));
  loading = load();
  await loading;
}

export function startBackdrop() {
  afterUpdate(() => {
    const key = JSON.stringify([state.status.id, state.board.encounter.map.image]);
    if (key === wanted) return;
    wanted = key;
    if (state.picture) URL.revokeObjectURL(state.picture.image.src);
    update({ picture: null, lacking: null });
    loading = load();
  });
}
