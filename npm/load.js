import init from "./engine.js";
import { ArmspanError, Table } from "./table.js";

/**
 * Starts the engine, and gives what `armspan` exports. Once it has started, later calls share it.
 * @param {ArrayBuffer | Uint8Array | string | URL} wasm the bytes of `armspan/engine.wasm`, or an address to `fetch`
 * @returns {Promise<{ ArmspanError: typeof ArmspanError, Table: typeof Table }>}
 */
export async function load(wasm) {
  await init({ module_or_path: wasm });
  return { ArmspanError, Table };
}
