// Writes dist/armspan.html: the files of web/, the other transport and the engine, in one.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build } from "esbuild";

const MOST_BYTES = 3_000_000;

/** @type {import("esbuild").Plugin} */
const otherTransport = {
  name: "other transport",
  setup: (build) =>
    build.onResolve({ filter: /\/transport\.js$/ }, () => ({ path: resolve("wasm/page/transport.js") })),
};

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} [more]
 */
async function bundled(entry, more) {
  const built = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    plugins: [otherTransport],
    ...more,
    write: false,
  });
  return built.outputFiles[0].text;
}

const script = await bundled("web/js/main.js");
const style = await bundled("web/css/page.css");
// A page that is opened from a file can start no worker that is a module.
const worker = await bundled("wasm/page/worker.js", { format: "iife", define: { "import.meta.url": "undefined" } });
// The last step of quality takes twice as long, for little.
const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 };
const engine = brotliCompressSync(readFileSync("npm/engine_bg.wasm"), { params }).toString("base64");
const notices = gzipSync(readFileSync("web/licences.txt"), { level: 9 }).toString("base64");
const licence = `<!--
Armspan is under the licence below or the Apache License 2.0, as you choose.
Its Help shows both, and the notices of other people's work in this file.

${readFileSync("LICENSE-MIT", "utf8")}-->`;
const hash = (/** @type {string} */ text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const policy = `default-src data: blob:; script-src ${hash(script)} 'wasm-unsafe-eval'; style-src ${hash(style)}; worker-src blob:`;
const held = (/** @type {string} */ id, /** @type {string} */ text) =>
  `<script id="${id}" type="text/plain">${text}</script>`;

const page = readFileSync("web/index.html", "utf8")
  .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${policy}" /><title>`)
  .replace("</head>", `${licence}</head>`)
  .replace("licences.txt", `data:application/gzip;base64,${notices}`)
  .replace("icon.svg", `data:image/svg+xml;base64,${readFileSync("web/icon.svg", "base64")}`)
  .replace(/<link rel="stylesheet".*/, () => `<style>${style}</style>`)
  .replace(
    /<script.*/,
    () => `${held("engine", engine)}${held("worker", worker)}<script type="module">${script}</script>`,
  );

const bytes = Buffer.byteLength(page);
if (bytes >= MOST_BYTES) throw new Error(`the page is ${bytes} bytes, and must be under ${MOST_BYTES}`);
writeFileSync("dist/armspan.html", page);
console.log(`dist/armspan.html (${(bytes / 1e6).toFixed(2)} MB)`);
