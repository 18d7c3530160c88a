// The encounters in the browser's storage: which one this tab has open, and what the page may do with the others.

import { stored } from "../../web/js/stored.js";
import { adoptAll } from "./first-release.js";
import * as policy from "./policy.js";
import { newEntry, withRecords } from "./records.js";
import { SavedTable } from "./saved-table.js";

/** @typedef {import("./records.js").Records} Records */

const FILE = "this browser's storage";
const MAY_BE_CLEARED =
  "This browser may clear its storage when it needs room, or after a time. Download any encounter that you want to keep.";

/** @type {SavedTable} */
export let open;
/** @type {Set<SavedTable>} those that were left with work that could not be stored; they stay until it can */
const waiting = new Set();
/** How many times another encounter has been opened. */
let openings = 0;
let isPersisted = false;
/** @type {Map<string, Row>} each encounter's last row, so that a version is loaded for the list only once */
const described = new Map();

const inTab = () => (open ? [open, ...waiting] : [...waiting]);

export const hasUnsavedWork = () => inTab().some((saved) => saved.isOnlyHere);

/** Storage that cannot be read has none. */
const listedEntries = () => withRecords("readonly", (records) => records.entries()).catch(() => []);

/** @param {SavedTable} saved one that is not open */
async function release(saved) {
  await saved.refresh();
  if (saved.place === "missing" && !saved.unsaved) {
    saved.unsaved = true;
    await saved.save();
  }
  if (saved.unsaved) {
    waiting.add(saved);
    return;
  }
  waiting.delete(saved);
  saved.table.free();
}

/** @param {SavedTable} next */
async function switchTo(next) {
  const before = open;
  if (next === before) return;
  open = next;
  waiting.delete(next);
  openings++;
  stored("session", "open", next.id);
  stored("local", "open", next.id);
  if (before) await release(before);
}

/**
 * @param {Records} records
 * @param {string} id
 */
async function entryOf(records, id) {
  const entry = await records.entry(id);
  if (!entry) throw new Error("that encounter is no longer in this list");
  return entry;
}

/**
 * @param {string} id
 * @param {number} [time] the version to show, if not the newest
 */
async function tableOf(id, time) {
  const held = inTab().find((saved) => saved.id === id);
  if (held) return held;
  return withRecords("readonly", async (records) => {
    const entry = await entryOf(records, id);
    return new SavedTable(entry, await records.text(entry, time));
  });
}

/**
 * @param {string} id
 * @param {(saved: SavedTable) => Promise<unknown>} act
 */
async function withTableOf(id, act) {
  const saved = await tableOf(id);
  try {
    await act(saved);
  } finally {
    if (saved !== open) await release(saved);
  }
}

/**
 * Keeps and opens a text, or opens the encounter that already has it.
 * @param {string} text
 */
async function start(text) {
  const unsavedTwin = inTab().find((saved) => saved.unsaved && saved.text === text);
  if (unsavedTwin) return switchTo(unsavedTwin);
  const started = new SavedTable(newEntry("Encounter"), text);
  /** @type {string | undefined} */
  let twin;
  await started.save(async (records) => {
    twin = await records.twinOf(text);
    started.unsaved = !twin;
  });
  if (!twin) return switchTo(started);
  started.table.free();
  await switchTo(await tableOf(twin));
}

/** Opens the encounter that was open last, or else the newest that loads, or else an example. */
async function openLatest() {
  const ids = (await listedEntries()).map(({ id }) => id);
  for (const id of [stored("session", "open"), stored("local", "open"), ...ids]) {
    if (id === null || !ids.includes(id)) continue;
    const saved = await tableOf(id).catch(() => undefined);
    if (saved) return switchTo(saved);
  }
  await start(policy.firstText());
}

export async function begin() {
  isPersisted = await navigator.storage?.persisted().catch(() => false);
  // A browser may put this to the user, who need not answer.
  navigator.storage?.persist().then(
    (granted) => (isPersisted = granted),
    () => {},
  );
  for (const saved of await adoptAll()) await switchTo(saved);
  if (!open) await openLatest();
}

/**
 * @param {SavedTable} saved
 * @param {Asked<"edit">} request
 */
async function rename(saved, request) {
  const reply = await saved.change((table) => table.ask(request));
  if (reply.answer === "error") throw new Error(reply.error);
}

/** @param {SavedTable} original */
async function copy(original) {
  const copied = new SavedTable(newEntry(original.name), policy.copyText(original.text, original.name));
  const { image } = original.board.encounter.map;
  const picture = await original.picture();
  if (image && picture) copied.pictures.set(image, picture);
  await copied.save();
  await release(copied);
}

/** @param {string} id */
async function remove(id) {
  const saved = inTab().find((it) => it.id === id);
  await saved?.saveAgain();
  if (saved?.unsaved) throw new Error("that encounter is not saved, so it could not be brought back");
  await withRecords("readwrite", async (records) => records.setListed(id, false));
  if (saved === open) await openLatest();
}

/** @param {Action} action */
export async function act(action) {
  switch (action.do) {
    case "new":
      return start(policy.namedText(action.text, action.name));
    case "open":
      return switchTo(await tableOf(action.id));
    case "rename":
      return withTableOf(action.id, (saved) => rename(saved, policy.renameRequest(action.name, action.by)));
    case "copy":
      return withTableOf(action.id, copy);
    case "delete":
      return remove(action.id);
    case "undelete":
      return withRecords("readwrite", async (records) => {
        const entry = await entryOf(records, action.id);
        records.setListed(entry.id, true);
      });
    case "erase":
      return withRecords("readwrite", async (records) => {
        if (await records.isListed(action.id)) throw new Error("that encounter has been brought back");
        records.erase(action.id);
      });
    case "save":
      for (const saved of inTab()) await saved.saveAgain();
      return;
    case "restore": {
      const saved = await tableOf(action.id, action.time);
      await saved.restore(action.time);
      return switchTo(saved);
    }
    case "dismiss":
      return withRecords("readwrite", async (records) => {
        const entry = await entryOf(records, action.id);
        const ended = policy.dismissedTimes(entry.versions, action.time);
        for (const version of entry.versions) if (ended.includes(version.time)) version.kind = "kept";
        records.put(entry);
      });
  }
}

function waitingTrouble() {
  if (waiting.size === 0) return null;
  const names = [...waiting].map(({ name }) => `“${name}”`).join(", ");
  return `Not saved: ${names}. Open each from the list, and download it before you close the page.`;
}

/** @returns {Promise<Status>} */
export async function status() {
  await open.refresh();
  for (const saved of [...waiting]) await release(saved);
  const entries = await listedEntries();
  const offers = entries.flatMap(({ id, versions }) => policy.offersOf(versions, id, FILE));
  const trouble = open.trouble ?? waitingTrouble();
  return {
    stamp: `${openings}.${open.board.revision}`,
    id: open.id,
    name: open.name,
    file: FILE,
    trouble,
    can_save: trouble !== null && !open.fault,
    warning: isPersisted ? null : MAY_BE_CLEARED,
    offers: offers.sort((a, b) => b.time - a.time),
  };
}

/**
 * @param {Records} records
 * @param {boolean} listed
 */
async function storedRows(records, listed) {
  const rows = [];
  for (const entry of await records.entries(listed)) {
    const { id, name, versions } = entry;
    const row = { id, name, file: FILE, time: versions[0].time, own: true, versions };
    const known = described.get(id);
    const isKnown = known?.time === row.time;
    const full = isKnown ? { ...known, versions } : policy.describedRow(row, await records.text(entry));
    described.set(id, full);
    rows.push(full);
  }
  return rows;
}

/** @param {SavedTable} saved */
function unsavedRow({ id, name, text }) {
  return policy.describedRow({ id, name, file: FILE, time: Date.now(), own: true, versions: [], unsaved: true }, text);
}

/** @returns {Promise<List>} */
export async function list() {
  const onlyHere = inTab().filter((saved) => saved.isOnlyHere);
  const others = async (/** @type {boolean} */ listed) => {
    const rows = await withRecords("readonly", (records) => storedRows(records, listed)).catch(() => []);
    return rows.filter((row) => !onlyHere.some(({ id }) => id === row.id));
  };
  return { encounters: [...onlyHere.map(unsavedRow), ...(await others(true))], deleted: await others(false) };
}
