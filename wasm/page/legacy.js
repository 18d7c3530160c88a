// What the first release stored. It is copied to the shelf once, and never changed.

import { stored } from "../../web/js/stored.js";
import { done, transact } from "../../web/js/database.js";
import { contents } from "./reading.js";
import { Sheet } from "./sheet.js";
import { newEntry, onShelf } from "./shelf.js";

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
 * The sheet of an old encounter, unless it is on the shelf already or does not load.
 * @param {string} name
 * @param {string} text
 */
async function adopt(name, text) {
  if (await onShelf("readonly", (shelf) => shelf.hasAdopted(text)).catch(() => false)) return;
  const [entry, { encounter }] = [newEntry(name), contents(text)];
  if (!encounter) {
    const copying = onShelf("readwrite", async (shelf) => {
      if (await shelf.hasAdopted(text)) return;
      shelf.add(entry, text);
      shelf.noteAdopted(entry.id, text);
    });
    // A copy that fails is made at the next start.
    return void (await copying.catch(() => {}));
  }
  const [sheet, { image }] = [Object.assign(new Sheet(entry, text), { adopts: text }), encounter.map];
  const picture = image && (await oldPicture(image).catch(() => undefined));
  if (picture) sheet.pictures.set(image, picture);
  let isNew = true;
  await sheet.save(async (shelf) => (sheet.unsaved = isNew = !(await shelf.hasAdopted(text))));
  return isNew ? sheet : undefined;
}

/** The old encounters that the shelf lacked, the latest last. Any that it has no room for is `unsaved`. */
export async function adoptAll() {
  const texts = new Map(Object.entries(NAMES).map(([key, name]) => [stored("local", key), name]));
  const sheets = [];
  for (const [text, name] of texts) if (text !== null) sheets.push(await adopt(name, text));
  return sheets.filter((sheet) => sheet !== undefined);
}
