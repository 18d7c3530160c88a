// The way to the engine in the one-file page. It takes the place of web/js/transport.js, with the same exports.

import init from "../../npm/engine.js";
import * as desk from "./desk.js";
import { refusal } from "./reading.js";

/** @typedef {typeof import("../../web/js/transport.js")} Served */

/** The build puts the engine in the page, packed and in base 64. */
const started = (async () => {
  const packed = await fetch(`data:;base64,${document.getElementById("engine")?.textContent}`);
  const bytes = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  await init({ module_or_path: bytes });
  await desk.begin();
})();

addEventListener("beforeunload", (event) => desk.hasUnsavedWork() && event.preventDefault());

/**
 * @template Result
 * @param {() => Result | Promise<Result>} work
 */
function answer(work) {
  return started.then(work).catch(refusal);
}

/** @type {Served["ask"]} */
export function ask(request) {
  const asking = (/** @type {typeof desk.open.table} */ table) => table.ask(request);
  return answer(() => ("change" in request ? desk.open.change(asking) : asking(desk.open.table)));
}

/** @type {Served["importFile"]} */
export function importFile(file, request) {
  return answer(async () => {
    const [bytes, sheet] = [new Uint8Array(await file.arrayBuffer()), desk.open];
    const importing = (/** @type {typeof sheet.table} */ table) => {
      const { picture, ...reply } = table.import(bytes, request, `map-${Date.now().toString(36)}`);
      const name = reply.board?.encounter.map.image;
      if (picture && name) sheet.pictures.set(name, /** @type {ArrayBuffer} */ (picture.buffer));
      return reply;
    };
    return request.preview ? importing(sheet.table) : sheet.change(importing);
  });
}

/** @type {Served["picture"]} */
export async function picture() {
  const bytes = await desk.open.picture();
  return bytes && new Blob([bytes]);
}

/** @type {Served["supplyPicture"]} */
export function supplyPicture(picture) {
  return answer(async () => {
    const reply = await desk.open.supplyPicture(await picture.arrayBuffer());
    return reply.answer === "error" ? reply : desk.status();
  });
}

/** @type {Served["status"]} */
export const status = () => answer(desk.status);

/** @type {Served["list"]} */
export const list = () => answer(desk.list);

/** @type {Served["act"]} */
export const act = (action) => answer(() => desk.act(action).then(desk.status));

/** @type {Served["isAnswering"]} */
export const isAnswering = async () => true;
