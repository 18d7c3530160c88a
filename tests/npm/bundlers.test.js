// Programs that use the installed package, built by Vite and esbuild, and then run.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, beforeEach, test } from "node:test";
import { build, createServer, preview } from "vite";
import { launch } from "../browser/browsers.js";
import { folder, run, tool, write } from "./installed.js";

const browser = await launch();
after(() => browser.close());
// Vite sets this for the whole process, and a build would leave the development server in production.
beforeEach(() => delete process.env.NODE_ENV);

/** Each program logs one answer, and whether bad input throws the package's own error. */
const USE = `function use({ Table, ArmspanError }) {
  const reach = new Table().ask({ ask: "size", size: "huge" }).reach_ft;
  try { new Table("rules = 7"); } catch (error) { console.log("reach", reach, error instanceof ArmspanError); }
}`;
const LOGGED = "reach 15 true";
const PLAIN = `import { Table, ArmspanError } from "armspan"; ${USE} use({ Table, ArmspanError });`;
const loading = (wasm) =>
  `import { load } from "armspan/load"; import wasm from "${wasm}"; ${USE} load(wasm).then(use);`;

/** A new folder with the program, and a page whose script is `script`. */
function project(t, program, script = '<script type="module" src="main.js"></script>') {
  const name = t.name.replaceAll(/\W+/g, "-");
  mkdirSync(join(folder, name));
  write(`${name}/main.js`, program);
  write(`${name}/index.html`, `<!doctype html>${script}`);
  const root = join(folder, name);
  return { name, root, config: { root, cacheDir: join(root, "node_modules/.vite"), logLevel: "warn" } };
}

const LOOPBACK = { host: "127.0.0.1", port: 0 };

async function assertRunsInBrowser(t, server) {
  const page = await browser.newPage();
  t.after(() => page.close().then(() => server.close()));
  const logged = new Promise((done) => {
    page.on("console", (message) => message.text().startsWith("reach") && done(message.text()));
    page.on("pageerror", done);
  });
  await page.goto(server.resolvedUrls.local[0]);
  assert.equal(await logged, LOGGED);
}

/** Runs a bundle where it cannot find the package. */
function assertRunsAloneInNode(t, bundle) {
  const [installed, hidden] = ["node_modules", "hidden"].map((name) => join(folder, name));
  renameSync(installed, hidden);
  t.after(() => renameSync(hidden, installed));
  assert.equal(run("node", bundle), `${LOGGED}\n`);
}

// A program that stalls would otherwise be waited on for ever.
const check = (name, body) => test(name, { timeout: 300_000 }, body);

for (const [entry, program] of [
  ["armspan", PLAIN],
  ["armspan/load", loading("armspan/engine.wasm?url")],
]) {
  check(`Vite builds ${entry}, and keeps the wasm out of the script`, async (t) => {
    const { root, config } = project(t, program);
    await build(config);
    const scripts = readdirSync(join(root, "dist/assets")).filter((name) => name.endsWith(".js"));
    assert.equal(scripts.length, 1);
    assert.ok(statSync(join(root, "dist/assets", scripts[0])).size < 20_000);
    await assertRunsInBrowser(t, await preview({ ...config, preview: LOOPBACK }));
  });

  check(`Vite's development server runs ${entry}`, async (t) => {
    const server = await createServer({ ...project(t, program).config, server: LOOPBACK });
    await assertRunsInBrowser(t, await server.listen());
  });
}

check("Vite builds armspan/load into a worker, for a target with no top-level await", async (t) => {
  const { name, config } = project(t, 'new Worker(new URL("./worker.js", import.meta.url), { type: "module" });');
  write(`${name}/worker.js`, loading("armspan/engine.wasm?url"));
  await build({ ...config, build: { target: "es2020" } });
  await assertRunsInBrowser(t, await preview({ ...config, preview: LOOPBACK }));
});

check("Vite builds armspan into a server", async (t) => {
  const { name, config } = project(t, PLAIN);
  await build({ ...config, build: { ssr: "main.js" }, ssr: { noExternal: true } });
  assertRunsAloneInNode(t, `${name}/dist/main.js`);
});

for (const [entry, program, more] of [
  ["armspan", PLAIN, ""],
  ["armspan/load by address", loading("armspan/engine.wasm"), " --loader:.wasm=file"],
]) {
  for (const format of ["iife", "esm"]) {
    check(`esbuild builds ${entry} as ${format} for a browser`, async (t) => {
      const script = `<script ${format === "esm" ? 'type="module"' : ""} src="out.js"></script>`;
      const { name, config } = project(t, program, script);
      tool("esbuild", `${name}/main.js --bundle --format=${format} --outfile=${name}/out.js --log-level=error${more}`);
      await assertRunsInBrowser(t, await preview({ ...config, build: { outDir: "." }, preview: LOOPBACK }));
    });
  }
}

for (const [entry, program, more] of [
  ["armspan", PLAIN, ""],
  // With no target, this loader calls `Uint8Array.fromBase64`, which Node 20 lacks.
  ["armspan/load by bytes", loading("armspan/engine.wasm"), " --loader:.wasm=binary --target=node20"],
]) {
  for (const [format, out] of Object.entries({ cjs: "out.cjs", esm: "out.mjs" })) {
    check(`esbuild builds ${entry} as ${format} for Node`, (t) => {
      const { name } = project(t, program);
      const flags = `--bundle --platform=node --format=${format} --log-level=error${more}`;
      tool("esbuild", `${name}/main.js --outfile=${name}/${out} ${flags}`);
      assertRunsAloneInNode(t, `${name}/${out}`);
    });
  }
}
