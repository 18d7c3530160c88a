// Answers questions off the page's thread, from its own copy of the encounter. The other end is workers.js.

import { Engine, initSync } from "../../npm/engine.js";

/**
 * @typedef {object} Order
 * @property {Uint8Array} [wasm] with the first alone
 * @property {string} [text] the encounter, unless it is that of the last order
 * @property {string} question as JSON
 */

/** @type {Engine | undefined} */
let engine;

/** It sends `null` once it has the encounter, and then the answer as JSON. */
onmessage = (/** @type {MessageEvent<Order>} */ { data: { wasm, text, question } }) => {
  if (wasm) initSync({ module: wasm });
  if (text !== undefined) {
    engine?.free();
    engine = new Engine(text);
  }
  postMessage(null);
  postMessage(engine?.ask(question));
};
