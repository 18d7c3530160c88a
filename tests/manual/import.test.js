// The one JSON answer that no schema describes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PROGRAM } from "../browser/harness.js";

test("`import --json` has its keys", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "armspan-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const words = ["import", "fuzz/seeds/stat_block/pathfinder.txt", "-o", join(folder, "a.toml"), "--json"];
  const answer = JSON.parse(execFileSync(PROGRAM, words, { encoding: "utf8" }));
  for (const key of ["verdict", "creatures", "picture", "warnings", "reasons"]) assert.ok(key in answer, key);
});
