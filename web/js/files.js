// Files that are opened, dropped or pasted.

import { loading, supplyPicture } from "./backdrop.js";
import { keep } from "./bestiaries.js";
import { select } from "./board.js";
import { isEncounter, unbundle } from "./bundle.js";
import { by, change, travel } from "./changes.js";
import { showAdd } from "./dialogs/add.js";
import { throughDialogs } from "./dialogs/dialog.js";
import { askEncoding, askOpenOrAdd, showImported } from "./dialogs/imported.js";
import { byId } from "./dom.js";
import { act } from "./encounters.js";
import { messageOf, notify, orThrow, Refusal } from "./engine.js";
import { inView, reveal } from "./map/camera.js";
import { takeTool } from "./map/tools.js";
import { state, update } from "./state.js";
import * as transport from "./transport.js";

/** How much of a file's name is taken for an encounter that has none. */
const LONGEST_NAME = 60;
const PICTURE = /\.(png|webp|jpe?g|gif)$/i;

/**
 * @param {File} file
 * @param {ImportOptions} options
 */
export async function addContents(file, options) {
  const answer = /** @type {Answer<"import">} */ (
    await change(() => transport.importFile(file, { options: { ...options, view: inView() }, change: { by } }))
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
  if (answer.map && state.board.encounter.map.image) {
    offers.push(["Line up the picture", () => loading.then(() => takeTool("picture"))]);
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
  if (/vtt$/i.test(file.name) || PICTURE.test(file.name)) return addContents(file, options);
  const answer = /** @type {Answer<"import">} */ (
    orThrow(await transport.importFile(file, { options, preview: true }))
  );
  if (answer.map || answer.creatures.length === 1) return addContents(file, options);
  await keep({ file, options, answer });
  showAdd();
}

/** @param {string} text */
export function importText(text) {
  return importOrPick(new File([text], "The pasted text"));
}

/**
 * @param {File} file
 * @param {File[]} beside the files that came with it, one of which may be its picture
 * @returns {Promise<File | undefined>} that one
 */
async function openEncounter(file, beside) {
  const { text, picture } = await unbundle(file);
  const name = [...file.name.replace(/\.\w+$/, "")].slice(0, LONGEST_NAME).join("").trim() || undefined;
  await act({ do: "new", text, name });
  const named = picture ? undefined : beside.find((other) => other.name === state.board.encounter.map.image);
  const supplied = picture ?? named;
  if (supplied) await supplyPicture(supplied);
  notify(`Opened “${state.status.name}”. Changes go to your list, and not to the file.`);
  return named;
}

/**
 * An encounter that comes alone may be meant for its creatures, so the user is asked.
 * @param {File} file
 */
async function openOrAdd(file) {
  const text = new File([(await unbundle(file)).text], file.name);
  const found = state.board.tokens.length > 0 && (await transport.importFile(text, { preview: true }));
  if (!found || found.answer !== "import") return void (await openEncounter(file, []));
  askOpenOrAdd(file.name, found, { open: () => openEncounter(file, []), add: () => addContents(text, { side: "" }) });
}

/** @param {File} file */
async function takeIn(file) {
  await loading;
  if (file.name === state.lacking) return supplyPicture(file);
  await importOrPick(file).catch((error) => {
    if (!(error instanceof Refusal && error.kind === "encoding")) throw error;
    askEncoding(`${file.name} is not UTF-8 text.`, (encoding) => importOrPick(file, { encoding }));
  });
}

/**
 * Encounters go first, since the rest are added to one, and pictures last, since a map would replace them.
 * @param {File[]} files
 * @param {boolean} opens whether an encounter is opened without asking
 */
async function openInOrder(files, opens) {
  const rank = (/** @type {File} */ file) => (isEncounter(file) ? 0 : PICTURE.test(file.name) ? 2 : 1);
  const used = new Set();
  /** @type {string[]} */
  const failures = [];
  for (const file of files.toSorted((a, b) => rank(a) - rank(b))) {
    if (used.has(file)) continue;
    await throughDialogs(async () => {
      const most = state.catalog.import_bytes;
      if (file.size > most) throw new Error(`it is past the limit of ${most / 1e6} MB`);
      notify(`Reading ${file.name}…`);
      const { notice } = state;
      if (!isEncounter(file)) await takeIn(file);
      else if (opens || files.length > 1) used.add(await openEncounter(file, files));
      else await openOrAdd(file);
      if (state.notice === notice) update({ notice: null });
    }).catch((error) => failures.push(`${file.name}: ${messageOf(error)}`));
  }
  if (failures.length > 0) notify(failures.join("\n"), true);
}

let opening = Promise.resolve();

/**
 * A file waits until the dialogs of the one before are closed, so that the Undo in each takes back its own import.
 * @param {Iterable<File>} given
 */
function openAll(given, opens = false) {
  const files = [...given];
  return (opening = opening.then(() => openInOrder(files, opens)));
}

/**
 * The input stays in the document, since Safari may discard one that is not, before it has told of the choice.
 * @param {(files: File[]) => unknown} take
 * @param {{ accept?: string, multiple?: boolean }} kinds
 */
export function pickFiles(take, { accept = "", multiple = false }) {
  const input = /** @type {HTMLInputElement} */ (byId("files"));
  const onchange = () => void take([...(input.files ?? [])]);
  Object.assign(input, { value: "", accept, multiple, onchange }).click();
}

export function chooseFiles({ opens = false } = {}) {
  pickFiles((files) => openAll(files, opens), { multiple: true });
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
