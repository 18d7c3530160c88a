// Times the list of 200 stored dungeons beside loading five: `ARMSPAN=target/release/armspan node benches/list.js`.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROGRAM, serve } from "../tests/browser/harness.js";

const STORED = 200;
const RUNS = 9;

const scene = execFileSync("scripts/make-scene", ["150", "200", "5"], { encoding: "utf8" });
const dungeon = (number) => `name = "Dungeon ${number}"\n${scene}`;

async function milliseconds(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

async function median(task) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await milliseconds(task));
  return times.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
}

function load(count) {
  const request = JSON.stringify({ ask: "open", text: scene, change: { brief: true } });
  const { stdout } = spawnSync(PROGRAM, ["pipe"], { input: `${request}\n`.repeat(count), encoding: "utf8" });
  assert.equal(stdout.split('"answer":"brief"').length - 1, count);
}

/** The first list, and the median of later ones. */
async function timeLists(name, store) {
  const server = await serve();
  const route = new URL("encounters", server.address);
  for (let number = 0; number < STORED; number++) await store(server, route, number);
  const list = async () => {
    const { encounters } = await (await fetch(route)).json();
    assert.equal(encounters.filter((row) => row.name.startsWith("Dungeon") && row.cast[0] === "c0").length, STORED);
  };
  const first = await milliseconds(list);
  const later = await median(list);
  server.stop();
  console.log(`list/${name}: first ${first.toFixed(1)} ms, later ${later.toFixed(1)} ms`);
}

await timeLists("stored by the server", async (_, route, number) => {
  const response = await fetch(route, { method: "POST", body: JSON.stringify({ do: "new", text: dungeon(number) }) });
  assert.equal((await response.json()).error, undefined);
});
await timeLists("copied into its folder", ({ home }, _, number) => {
  writeFileSync(join(home, "shelf", `${number}.toml`), dungeon(number));
});
const loading = (await median(() => load(5))) - (await median(() => load(0)));
console.log(`list/baseline: loading five: ${loading.toFixed(1)} ms`);
