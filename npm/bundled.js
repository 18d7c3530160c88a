// The entry for bundlers, which may neither allow top-level `await` nor copy a file from beside a module.
// Production builds for browsers by Vite do both, and get browser.js.

import { initSync } from "./engine.js";
import base64 from "./engine_base64.js";

const text = atob(base64);
const bytes = new Uint8Array(text.length);
for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
initSync({ module: bytes });

export { ArmspanError, Table } from "./table.js";
