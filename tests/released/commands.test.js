// A command line that worked at the last release is still understood.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { commands, frozen, run } from "./program.js";

test("every released command, flag and word is accepted, and no more is demanded", () => {
  const today = commands();
  const breaks = Object.entries(frozen("commands")).flatMap(([name, { demands, accepts }]) => {
    if (!today[name]) return [`${name} is gone`];
    const gone = accepts.filter((form) => !today[name].accepts.includes(form)).map((form) => `${name} ${form} is gone`);
    return today[name].demands > demands ? [...gone, `${name} demands more`] : gone;
  });
  assert.deepEqual(breaks, []);
});

test("`import --json`, which no schema describes, keeps its keys", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "armspan-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const answer = JSON.parse(
    run("import", "fuzz/seeds/stat_block/pathfinder.txt", "-o", join(folder, "a.toml"), "--json"),
  );
  for (const key of ["verdict", "creatures", "picture", "warnings", "reasons"]) assert.ok(key in answer, key);
});
