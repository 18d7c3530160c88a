// Which encounter this tab has open, and what the page may do with the others.

import { stored } from "../../web/js/stored.js";
import { adoptAll } from "./legacy.js";
import { contents, renamed, withTable } from "./reading.js";
import { Sheet } from "./sheet.js";
import { newEntry, onShelf } from "./shelf.js";

/** @typedef {import("./shelf.js").Shelf} Shelf */

const [FILE, CAST] = ["this browser's storage", 6];

/** @type {Sheet} */
export let open;
/** @type {Set<Sheet>} those that were left with work that could not be stored; they stay until it can */
const waiting = new Set();
let [turns, persisted] = [0, false];

const held = () => (open ? [open, ...waiting] : [...waiting]);

export const hasUnsavedWork = () => held().some((sheet) => sheet.unsaved || sheet.place === "missing");

/** @param {Sheet} sheet one that is not open */
async function release(sheet) {
  await sheet.refresh();
  if (sheet.place === "missing" && !sheet.unsaved) await Object.assign(sheet, { unsaved: true }).save();
  if (sheet.unsaved) return void waiting.add(sheet);
  waiting.delete(sheet);
  sheet.table.free();
}

/** @param {Sheet} next */
async function take(next) {
  const left = open;
  if (next === left) return;
  waiting.delete((open = next));
  turns++;
  stored("session", "open", next.id);
  stored("local", "open", next.id);
  if (left) await release(left);
}

/**
 * @param {Shelf} shelf
 * @param {string} id
 */
async function entryOf(shelf, id) {
  const entry = await shelf.entry(id);
  if (!entry) throw new Error("that encounter is no longer in this list");
  return entry;
}

/**
 * @param {string} id
 * @param {number} [time] the version to show, if not the newest
 */
async function sheetOf(id, time) {
  return (
    held().find((sheet) => sheet.id === id) ??
    onShelf("readonly", async (shelf) => {
      const entry = await entryOf(shelf, id);
      return new Sheet(entry, await shelf.text(entry, time));
    })
  );
}

/**
 * @param {string} id
 * @param {(sheet: Sheet) => Promise<unknown>} act
 */
async function withSheet(id, act) {
  const sheet = await sheetOf(id);
  await act(sheet).finally(() => sheet !== open && release(sheet));
}

/**
 * @param {string} given
 * @param {string} [name] for an encounter that has none
 */
async function start(given, name) {
  const isNamed = withTable(given, (table) => table.ask({ ask: "board" }).encounter.name);
  const text = name && !isNamed ? renamed(given, name) : given;
  let twin = held().find((sheet) => sheet.unsaved && sheet.text === text)?.id;
  const sheet = new Sheet(newEntry("Encounter"), text);
  if (!twin) await sheet.save(async (shelf) => (sheet.unsaved = !(twin = await shelf.twinOf(text))));
  if (twin) sheet.table.free();
  await take(twin ? await sheetOf(twin) : sheet);
}

/** Opens the encounter that was open last, or else the newest that loads, or else an example. */
async function takeLatest() {
  const ids = (await onShelf("readonly", (shelf) => shelf.entries()).catch(() => [])).map(({ id }) => id);
  const last = [stored("session", "open"), stored("local", "open")].flatMap((last) => ids.filter((id) => id === last));
  for (const id of [...last, ...ids]) {
    const sheet = await sheetOf(id).catch(() => undefined);
    if (sheet) return take(sheet);
  }
  const [{ text, title }] = withTable("", (table) => table.ask({ ask: "catalog" }).examples);
  await start(text, title);
}

export async function begin() {
  persisted = await navigator.storage?.persisted().catch(() => false);
  // A browser may put this to the user, who need not answer.
  navigator.storage?.persist().then(
    (granted) => (persisted = granted),
    () => {},
  );
  for (const sheet of await adoptAll()) await take(sheet);
  if (!open) await takeLatest();
}

/** @param {Sheet} sheet */
async function copy(sheet) {
  const { name, text, board } = sheet;
  let copied = text;
  try {
    copied = renamed(text, `${name} (copy)`);
  } catch {
    // A name that is as long as it may be stays as it is.
  }
  const [twin, picture] = [new Sheet(newEntry(name), copied), await sheet.picture()];
  if (picture) twin.pictures.set(board.encounter.map.image ?? "", picture);
  await twin.save();
  await release(twin);
}

/** @param {string} id */
async function remove(id) {
  const sheet = held().find((it) => it.id === id);
  await sheet?.saveAgain();
  if (sheet?.unsaved) throw new Error("that encounter is not saved, so it could not be brought back");
  await onShelf("readwrite", async (shelf) => shelf.setListed(id, false));
  if (sheet === open) await takeLatest();
}

/** @param {Action} action */
export async function act(action) {
  switch (action.do) {
    case "new":
      return start(action.text, action.name);
    case "open":
      return take(await sheetOf(action.id));
    case "rename":
      return withSheet(action.id, async (sheet) => {
        const edits = /** @type {Edit[]} */ ([{ do: "name", name: action.name }]);
        const reply = await sheet.change((table) => table.ask({ ask: "edit", edits, change: { by: action.by } }));
        if (reply.answer === "error") throw new Error(reply.error);
      });
    case "copy":
      return withSheet(action.id, copy);
    case "delete":
      return remove(action.id);
    case "undelete":
      return onShelf("readwrite", async (shelf) => shelf.setListed((await entryOf(shelf, action.id)).id, true));
    case "erase":
      return onShelf("readwrite", async (shelf) => {
        if (await shelf.isListed(action.id)) throw new Error("that encounter has been brought back");
        shelf.erase(action.id);
      });
    case "save":
      for (const sheet of held()) await sheet.saveAgain();
      return;
    case "restore": {
      const sheet = await sheetOf(action.id, action.time);
      await sheet.restore(action.time);
      return take(sheet);
    }
    case "dismiss":
      return onShelf("readwrite", async (shelf) => {
        const entry = await entryOf(shelf, action.id);
        for (const it of entry.versions) if (it.kind === "replaced" && it.time <= action.time) it.kind = "kept";
        shelf.put(entry);
      });
  }
}

/** @returns {Promise<Status>} */
export async function status() {
  await open.refresh();
  for (const sheet of [...waiting]) await release(sheet);
  const offers = (await onShelf("readonly", (shelf) => shelf.entries()).catch(() => [])).flatMap(({ id, versions }) =>
    versions.filter(({ kind }) => kind === "replaced").map((version) => ({ id, file: FILE, ...version })),
  );
  const names = [...waiting].map(({ name }) => `“${name}”`).join(", ");
  const trouble =
    open.trouble ??
    (names ? `Not saved: ${names}. Open each from the list, and download it before you close the page.` : null);
  return {
    stamp: `${turns}.${open.board.revision}`,
    id: open.id,
    name: open.name,
    file: FILE,
    trouble,
    can_save: trouble !== null && !open.fault,
    warning: persisted
      ? null
      : "This browser may clear its storage when it needs room, or after a time. Download any encounter that you want to keep.",
    offers: offers.sort((a, b) => b.time - a.time),
  };
}

/** @param {Answer<"board">["encounter"] | undefined} encounter */
const castOf = (encounter) => encounter?.creature.slice(0, CAST).map(({ name }) => name) ?? [];

/**
 * @param {boolean} listed
 * @returns {Promise<Row[]>}
 */
async function rows(listed) {
  const kept = await onShelf("readonly", async (shelf) =>
    Promise.all((await shelf.entries(listed)).map(async (entry) => ({ ...entry, text: await shelf.text(entry) }))),
  );
  return kept.map(({ id, name, versions, text }) => {
    const { encounter, trouble } = contents(text);
    const row = { id, name: encounter?.name ?? name, file: FILE, time: versions[0].time, cast: castOf(encounter) };
    return { ...row, own: true, trouble, versions, text: trouble ? text : undefined };
  });
}

/** @returns {Promise<List>} */
export async function list() {
  const unsaved = held().filter((sheet) => sheet.unsaved || sheet.place === "missing");
  const inTab = unsaved.map(({ id, name, board }) => ({
    ...{ id, name, file: FILE, time: Date.now(), cast: castOf(board.encounter) },
    ...{ own: true, trouble: null, versions: [], unsaved: true },
  }));
  const others = async (/** @type {boolean} */ listed) =>
    (await rows(listed).catch(() => [])).filter((row) => !inTab.some(({ id }) => id === row.id));
  return { encounters: [...inTab, ...(await others(true))], deleted: await others(false) };
}
