// What the first release stored. It is copied into the records once, and never changed.

import { done, transact } from "../../web/js/database.js";
import { stored } from "../../web/js/stored.js";
import { newEntry, withRecords } from "./records.js";
import { SavedTable } from "./saved-table.js";

/** What to call the encounter under each key, the latest last. */
const NAMES = { previous: "Earlier encounter", encounter: "Encounter" };

/** @param {string} name */
async function oldPicture(name) {
  /** @type {Blob | undefined} */
  const blob = await transact("armspan", ["pictures"], "readonly", (transaction) =>
    done(transaction.objectStore("pictures").get(name)),
  );
  return blob?.arrayBuffer();
}

/**
 * A text that does not load is copied as it is. A copy that fails is made at the next start.
 * @param {import("./records.js").Entry} entry
 * @param {string} text
 */
async function adoptUnloadable(entry, text) {
  await withRecords("readwrite", async (records) => {
    if (await records.hasAdopted(text)) return;
    records.add(entry, text);
    records.noteAdopted(entry.id, text);
  }).catch(() => {});
}

/**
 * The table of an old encounter, unless it has been copied already or does not load.
 * @param {string} name
 * @param {string} text
 */
async function adopt(name, text) {
  if (await withRecords("readonly", (records) => records.hasAdopted(text)).catch(() => false)) return;
  const entry = newEntry(name);
  /** @type {SavedTable} */
  let saved;
  try {
    saved = new SavedTable(entry, text);
  } catch {
    await adoptUnloadable(entry, text);
    return;
  }
  saved.adopts = text;
  const { image } = saved.board.encounter.map;
  const picture = image && (await oldPicture(image).catch(() => undefined));
  if (picture) saved.pictures.set(image, picture);
  let isNew = true;
  await saved.save(async (records) => {
    // Another tab may have copied it meanwhile.
    isNew = !(await records.hasAdopted(text));
    saved.unsaved = isNew;
  });
  return isNew ? saved : undefined;
}

/** The old encounters that the records lacked, the latest last. Any that they have no room for is `unsaved`. */
export async function adoptAll() {
  const names = new Map(Object.entries(NAMES).map(([key, name]) => [stored("local", key), name]));
  const adopted = [];
  for (const [text, name] of names) {
    const saved = text !== null && (await adopt(name, text));
    if (saved) adopted.push(saved);
  }
  return adopted;
}
