// An encounter as one file: its text, and if it has a picture, a NUL byte and then the picture.

import { loading } from "./backdrop.js";
import { download } from "./download.js";
import { state } from "./state.js";
import { inTurn } from "./sync.js";

const PATIENCE_MS = 2000;

/** @param {File} file */
export const isEncounter = (file) => /\.(toml|armspan)$/i.test(file.name);

/** @param {File} file */
export async function unbundle(file) {
  const most = state.catalog.encounter_bytes;
  const bytes = new Uint8Array(await file.slice(0, most + 1).arrayBuffer());
  const end = /\.armspan$/i.test(file.name) && bytes.includes(0) ? bytes.indexOf(0) : file.size;
  if (end > most) throw new Error(`it is past the limit of ${most / 1e6} MB`);
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes.subarray(0, end));
    return { text, picture: end < file.size ? file.slice(end + 1) : undefined };
  } catch {
    throw new Error("it is not UTF-8 text");
  }
}

/** What the page holds. It waits a moment for a change that is under way, and needs no server. */
async function latest() {
  const patience = new Promise((resolve) => setTimeout(resolve, state.silent ? 0 : PATIENCE_MS));
  await Promise.race([inTurn(async () => {}).then(() => loading), patience]);
  return state;
}

/**
 * @param {string} text
 * @param {string} name
 */
export function downloadText(text, name) {
  download(new Blob([text], { type: "application/toml" }), `${name}.toml`);
}

export async function downloadEncounter() {
  const { text, picture, status } = await latest();
  if (!picture) return downloadText(text, status.name);
  download(new Blob([text, "\0", picture.blob], { type: "application/octet-stream" }), `${status.name}.armspan`);
}

/** The two files that the command line reads. */
export async function downloadApart() {
  const { text, picture, status } = await latest();
  downloadText(text, status.name);
  if (picture) download(picture.blob, picture.name);
}
