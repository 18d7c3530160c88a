// Writes npm/engine_base64.js: the engine as a module, which any bundler can carry.

import { readFileSync, writeFileSync } from "node:fs";

writeFileSync("npm/engine_base64.js", `export default "${readFileSync("npm/engine_bg.wasm", "base64")}";\n`);
