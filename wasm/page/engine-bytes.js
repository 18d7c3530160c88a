// The engine's WebAssembly, which the build puts in the page in base 64. Brotli packs it a quarter smaller than the
// gzip that browsers can undo by themselves.

import { decompress } from "brotli/decompress.js";

/** @type {Uint8Array} it is there once `unpackEngine` has ended */
export let engineBytes;

export async function unpackEngine() {
  const packed = await fetch(`data:;base64,${document.getElementById("engine")?.textContent}`);
  engineBytes = decompress(new Uint8Array(await packed.arrayBuffer()));
  return engineBytes;
}
