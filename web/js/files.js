// Files in and out: opened, dropped, pasted or downloaded.

import { select } from "./board.js";
import { by, change, open, travel } from "./changes.js";
import { showBestiary } from "./dialogs/add.js";
import { askEncoding, showImported } from "./dialogs/imported.js";
import { h } from "./dom.js";
import { download } from "./download.js";
import { ask, messageOf, notify, orThrow, Refusal } from "./engine.js";
import { reveal } from "./map/camera.js";
import { state, update } from "./state.js";
import * as transport from "./transport.js";

/**
 * @param {File} file
 * @param {ImportOptions} options
 */
async function addContents(file, options) {
  const answer = /** @type {Answer<"import">} */ (
    await change(() => transport.importFile(file, { options, change: { by } }))
  );
  const last = state.board.tokens.at(-1);
  if (!answer.map && last) {
    select(last.name);
    reveal(last.at, last.width);
  }
  /** @type {[string, () => Promise<unknown>][]} */
  const offers = [["Undo", () => travel("undo")]];
  if (answer.warnings.some(({ kind }) => kind === "open_portals")) {
    offers.push([
      "Read the open doors as windows",
      () => travel("undo").then(() => addContents(file, { ...options, windows: true })),
    ]);
  }
  if (answer.warnings.length > 0 || answer.map) showImported(answer, offers);
  else notify(answer.verdict);
}

/**
 * A map or a single creature goes straight in. From several creatures, the user picks.
 * @param {File} file
 * @param {ImportOptions} [choices]
 */
async function importOrPick(file, choices) {
  const options = { side: "monsters", ...choices };
  if (/(vtt|\.(json|png|webp|jpe?g))$/i.test(file.name)) return addContents(file, options);
  const answer = /** @type {Answer<"import">} */ (
    orThrow(await transport.importFile(file, { options, preview: true }))
  );
  if (answer.map || answer.creatures.length === 1) return addContents(file, options);
  showBestiary({ name: file.name, answer, addAll: () => addContents(file, options) });
}

/** @param {string} text */
export function importText(text) {
  return importOrPick(new File([text], "The pasted text"));
}

/** @param {File} file */
async function openEncounter(file) {
  const bytes = await file.arrayBuffer();
  await open(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
  notify(`Opened a copy of ${file.name}. Changes are saved to ${state.status.file}.`);
}

/** @param {Iterable<File>} files */
async function openAll(files) {
  const isEncounter = (/** @type {File} */ file) => /\.toml$/i.test(file.name);
  for (const file of [...files].sort((a, b) => Number(isEncounter(b)) - Number(isEncounter(a)))) {
    try {
      const most = isEncounter(file) ? state.catalog.encounter_bytes : state.catalog.import_bytes;
      if (file.size > most) throw new Error(`it is past the limit of ${most / 1e6} MB`);
      notify(`Reading ${file.name}…`);
      const { notice } = state;
      await (isEncounter(file) ? openEncounter(file) : importOrPick(file));
      if (state.notice === notice) update({ notice: null });
    } catch (error) {
      if (error instanceof Refusal && error.kind === "encoding")
        askEncoding(`${file.name} is not UTF-8 text.`, (encoding) => importOrPick(file, { encoding }));
      else notify(`${file.name}: ${messageOf(error)}`, true);
    }
  }
}

export function chooseFiles() {
  const input = /** @type {HTMLInputElement} */ (h("input", { type: "file", multiple: true }));
  input.onchange = () => void openAll(input.files ?? []);
  input.click();
}

export async function downloadEncounter() {
  const name = state.status.file.match(/[^/\\]+\.toml$/i)?.[0] ?? "encounter.toml";
  download(new Blob([(await ask({ ask: "text" })).text], { type: "application/toml" }), name);
  const picture = state.picture && (await transport.picture(state.picture.name));
  if (!picture || !state.picture) return;
  download(picture, state.picture.name);
  notify(`The map's picture is a second download. Keep ${state.picture.name} beside ${name}.`);
}

export function startFiles() {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void openAll(event.dataTransfer.files);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (/** @type {Element} */ (target).closest("input, textarea") || document.querySelector("dialog")) return;
    const text = clipboardData?.getData("text");
    void (text ? importText(text) : openAll(clipboardData?.files ?? []));
  });
}
