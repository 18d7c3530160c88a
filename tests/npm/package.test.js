// The installed package with no bundler: its answers, exports and types.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { parse } from "smol-toml";
import { PROGRAM, launch } from "../browser/harness.js";
import { requestFor, words } from "./commands.js";
import { folder, installed, run, tool, write } from "./installed.js";

const armspan = await import(pathToFileURL(installed.resolve("armspan")));

/** Like a command, it starts from a file and leaves one. */
function savedAfter(text, line) {
  const table = new armspan.Table(text);
  const { edits, request } = requestFor(line);
  assert.deepEqual(edits, [], "a line in `before` is played by the file's own rules");
  table.ask(request);
  return table.ask({ ask: "text" }).text;
}

function packaged(text, before, line) {
  try {
    const table = new armspan.Table(before.reduce(savedAfter, text));
    const { edits, request } = requestFor(line);
    if (edits.length > 0) table.ask({ ask: "edit", edits });
    return table.ask(request);
  } catch (error) {
    assert.ok(error instanceof armspan.ArmspanError, error);
    return error;
  }
}

const env = { ...process.env, ARMSPAN_HOME: join(folder, "home") };

for (const name of readdirSync("tests/cases")) {
  test(`${name} gets the native build's answers`, () => {
    const { base = "", case: cases } = parse(readFileSync(join("tests/cases", name), "utf8"));
    assert.ok(cases.length > 0);
    for (const { name, encounter, before = [], ask } of cases) {
      const text = encounter === undefined ? "" : base + encounter;
      const file = text ? [join(folder, "case.toml")] : [];
      if (text) writeFileSync(file[0], text);
      let native;
      for (const line of [...before, ask]) {
        const [command, ...rest] = words(line);
        native = spawnSync(PROGRAM, [command, ...file, ...rest, "--json"], { encoding: "utf8", env });
      }
      const answer = packaged(text, before, ask);
      if (native.status === 2) assert.ok(native.stderr.includes(answer.message), `${name}: ${native.stderr}`);
      else assert.deepEqual(answer, JSON.parse(native.stdout), name);
    }
  });
}

test("the list of exports is closed", () => {
  assert.deepEqual(Object.keys(armspan), ["ArmspanError", "Table"]);
  assert.throws(() => installed.resolve("armspan/engine.js"), { code: "ERR_PACKAGE_PATH_NOT_EXPORTED" });
});

test("a client that follows the manual compiles and runs", () => {
  copyFileSync("tests/npm/client.ts", join(folder, "client.ts"));
  tool("tsc", "--strict --module nodenext client.ts");
  assert.equal(run("node", "client.js"), "ArmspanError 1\n");
  assert.equal(installed("armspan/package.json").name, "armspan");
});

test("the package carries its licences, and each link in its README leads somewhere", () => {
  const packed = (name) => readFileSync(join(folder, "node_modules/armspan", name), "utf8");
  assert.match(packed("licences.txt"), /^Crate wasm-bindgen \S+: MIT$/m);
  const readme = packed("README.md");
  const anchors = [...readme.matchAll(/^#+ (.*)/gm)].map((line) => `#${line[1].toLowerCase().replaceAll(" ", "-")}`);
  const addresses = [...readme.matchAll(/\]\((?!https?:)(.*?)\)/g)].map((link) => link[1]);
  assert.ok(addresses.includes("LICENSE-MIT"));
  for (const address of addresses) assert.ok(anchors.includes(address) || packed(address), address);
});

test("bad input throws its faults, and the table carries on", () => {
  const table = new armspan.Table();
  for (const request of [undefined, null, 7, { ask: "fly" }, { ask: "threat", name: "Nobody" }]) {
    assert.throws(
      () => table.ask(request),
      (error) => error instanceof armspan.ArmspanError && error.faults.length === 1,
    );
  }
  assert.equal(table.import(Buffer.from("Name,Size\nOx,Large")).board.tokens[0].width, 2);
});

test("the example runs, and the types accept it and catch mistakes", () => {
  copyFileSync("examples/reach.js", join(folder, "reach.js"));
  assert.equal(run("node", "reach.js"), "Pip can move to 4,5 for 15 ft, 1 move, 2 action points. Provokes Ogre.\n");
  const mistakes = `import { Table, type Answer } from "armspan";
    import { load } from "armspan/load";
    const table: Table = new (await load(new URL("http://localhost/engine.wasm"))).Table();
    // @ts-expect-error
    load(7);
    const move: Answer<"move"> = new Table().ask({ ask: "move", name: "Pip", to: [4, 5] });
    // @ts-expect-error
    move.can_attack;
    const gone: string[] = table.ask({ ask: "undo", id: 7, change: { brief: true } }).changed.removed;
    const made: boolean = table.ask({ ask: "go", name: "Pip", to: [4, 5], change: { brief: true } }).legal;
    table.ask({ ask: "edit", edits: [{ do: "set", name: "Pip", values: { meta: { hp: 3 } } }] }).tokens;
    table.ask({ ask: "place", creature: { name: "Imp", size: "tiny", at: [0, 0], meta: [{ hp: 3 }] } });
    // @ts-expect-error
    table.ask({ ask: "undo", change: { brief: true } }).tokens;
    // @ts-expect-error
    new Table().ask({ ask: "size", size: "enormous" });`;
  write("mistakes.ts", mistakes);
  tool("tsc", "--strict --noEmit --allowJs --checkJs --module nodenext reach.js mistakes.ts");
});

test("load refuses what is not the engine, may be tried again, and starts one engine for both entries", () => {
  write(
    "load.js",
    `import assert from "node:assert/strict";
    import { readFileSync, writeFileSync } from "node:fs";
    import * as entry from "armspan/load";
    assert.deepEqual(Object.keys(entry), ["load"]);
    await assert.rejects(entry.load(), TypeError);
    await assert.rejects(entry.load(Buffer.from("<!doctype html>")), WebAssembly.CompileError);

    const bytes = readFileSync(new URL(import.meta.resolve("armspan/engine.wasm")));
    const [loaded] = await Promise.all([entry.load(bytes), entry.load(bytes)]);
    const table = new loaded.Table();
    assert.deepEqual({ ...(await import("armspan")) }, loaded);
    await entry.load(bytes);
    console.log(table.ask({ ask: "size", size: "huge" }).reach_ft);`,
  );
  assert.equal(run("node", "load.js"), "15\n");
});

test("a browser loads the package with no bundler", async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.route("**/*", (route) => {
    const path = new URL(route.request().url()).pathname;
    return route.fulfill(path === "/" ? { contentType: "text/html", body: "" } : { path: join(folder, path) });
  });
  await page.goto("http://localhost/");
  const entry = installed("armspan/package.json").exports["."].default;
  const { names, reach } = await page.evaluate(async (entry) => {
    const module = await import(`/node_modules/armspan/${entry}`);
    return { names: Object.keys(module), reach: new module.Table().ask({ ask: "size", size: "huge" }).reach_ft };
  }, entry);
  assert.deepEqual(names, Object.keys(armspan));
  assert.equal(reach, 15);
});
