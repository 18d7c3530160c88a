// The bestiaries that have been opened. The browser keeps their files, so they are on offer after a reload too.

import { done, transact } from "./database.js";
import * as transport from "./transport.js";

/** @typedef {{ file: File, options: ImportOptions, answer: Answer<"import"> }} Bestiary */
/** @typedef {{ name: string, bytes: ArrayBuffer, options: ImportOptions }} Kept */

/** @type {Map<string, Bestiary>} by the file's name, the newest last */
export const bestiaries = new Map();

/**
 * A browser that refuses to keep them only forgets them.
 * @template Result
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} request
 */
function inStore(request) {
  const work = (/** @type {IDBTransaction} */ all) => done(request(all.objectStore("files")));
  return transact("armspan.bestiaries", ["files"], "readwrite", work).catch(() => undefined);
}

/** @param {Bestiary} bestiary it takes the place of one with the same name */
export async function keep(bestiary) {
  const { file, options } = bestiary;
  bestiaries.delete(file.name);
  bestiaries.set(file.name, bestiary);
  const bytes = await file.arrayBuffer();
  await inStore((store) => store.put({ name: file.name, bytes, options }, file.name));
}

/** @param {string} name */
export async function forget(name) {
  bestiaries.delete(name);
  await inStore((store) => store.delete(name));
}

/** Reads those that were kept and are not on offer yet. */
export async function recall() {
  /** @type {Kept[]} */
  const kept = (await inStore((store) => store.getAll())) ?? [];
  for (const { name, bytes, options } of kept.filter(({ name }) => !bestiaries.has(name))) {
    const file = new File([bytes], name);
    const answer = await transport.importFile(file, { options, preview: true });
    if (answer.answer === "import") bestiaries.set(name, { file, options, answer });
  }
}
