// The way to the engine in the one-file page. It takes the place of web/js/transport.js, with the same exports.

import init from "../../npm/engine.js";
import { unpackEngine } from "./engine-bytes.js";
import { refusal } from "./refusal.js";
import * as store from "./store.js";
import { askAside } from "./workers.js";

/** @typedef {typeof import("../../web/js/transport.js")} Served */

/** The page starts with these, and two of them tell of the table's history, which no worker has. */
const ASKED_HERE = ["board", "text", "catalog"];

const started = (async () => {
  await init({ module_or_path: await unpackEngine() });
  await store.begin();
})();

addEventListener("beforeunload", (event) => store.hasUnsavedWork() && event.preventDefault());

/**
 * @template Result
 * @param {() => Result | Promise<Result>} work
 */
function answer(work) {
  return started.then(work).catch(refusal);
}

/** @type {Served["ask"]} */
export function ask(request, signal) {
  return answer(() => {
    const saved = store.open;
    if ("change" in request) return saved.change((table) => table.ask(request));
    if (ASKED_HERE.includes(request.ask)) return saved.table.ask(request);
    return askAside(saved.text, request, signal);
  });
}

/** @type {Served["importFile"]} */
export function importFile(file, request) {
  return answer(async () => {
    const saved = store.open;
    const bytes = new Uint8Array(await file.arrayBuffer());
    const importing = (/** @type {typeof saved.table} */ table) => {
      const { picture, ...reply } = table.import(bytes, request, `map-${Date.now().toString(36)}`);
      const name = reply.board?.encounter.map.image;
      if (picture && name) saved.pictures.set(name, /** @type {ArrayBuffer} */ (picture.buffer));
      return reply;
    };
    return request.preview ? importing(saved.table) : saved.change(importing);
  });
}

/** @type {Served["picture"]} */
export async function picture() {
  const bytes = await store.open.picture();
  return bytes && new Blob([bytes]);
}

/** @type {Served["supplyPicture"]} */
export function supplyPicture(picture) {
  return answer(async () => {
    const reply = await store.open.supplyPicture(await picture.arrayBuffer());
    return reply.answer === "error" ? reply : store.status();
  });
}

/** @type {Served["status"]} */
export const status = () => answer(store.status);

/** @type {Served["list"]} */
export const list = () => answer(store.list);

/** @type {Served["act"]} */
export const act = (action) => answer(() => store.act(action).then(store.status));

/** @type {Served["isAnswering"]} */
export const isAnswering = async () => true;
