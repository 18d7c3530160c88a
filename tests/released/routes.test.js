// Each released route, called as the manual describes it.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { serve } from "../browser/harness.js";

const server = await serve('[map]\nimage = "map.png"\n');
after(server.stop);

async function call(route, options) {
  const response = await fetch(new URL(route, server.address), options);
  assert.equal(response.status, 200);
  return response;
}

test("GET / is the page", async () => {
  assert.match((await call("/")).headers.get("content-type"), /^text\/html/);
});

test("POST /ask answers a request", async () => {
  const response = await call("/ask", { method: "POST", body: '{ "ask": "size", "size": "huge" }' });
  assert.equal((await response.json()).reach_ft, 15);
});

test("GET /status has its keys", async () => {
  const status = await (await call("/status")).json();
  for (const key of ["file", "stamp", "trouble"]) assert.ok(key in status, key);
});

test("GET /picture is the map's picture", async () => {
  copyFileSync("docs/page.png", join(server.home, "map.png"));
  assert.ok(readFileSync("docs/page.png").equals(Buffer.from(await (await call("/picture")).arrayBuffer())));
});

test("POST /import takes a file, and the rest of the request in a header", async () => {
  const headers = { "Armspan-Import": '{ "options": { "only": ["Ox"] } }' };
  const response = await call("/import", { method: "POST", headers, body: "Name,Size\nOx,Large\nCat,Tiny" });
  const { board } = await response.json();
  assert.deepEqual(
    board.tokens.map((token) => token.name),
    ["Ox"],
  );
});
