// Each route, called as the manual describes it.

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
  for (const key of ["file", "stamp", "trouble", "id", "name", "can_save", "warning", "offers"])
    assert.ok(key in status, key);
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

const post = async (route, body, headers) => (await call(route, { method: "POST", body, headers })).json();
const list = async () => (await call("/encounters")).json();

async function act(action) {
  const status = await post("/encounters", JSON.stringify(action));
  assert.equal(status.error, undefined);
  return status;
}

test("GET /encounters has its keys", async () => {
  const { encounters, deleted } = await list();
  assert.deepEqual(deleted, []);
  for (const key of ["id", "name", "file", "time", "cast", "own", "trouble", "versions"])
    assert.ok(key in encounters[0], key);
  for (const key of ["time", "kind"]) assert.ok(key in encounters[0].versions[0], key);
});

test("POST /picture fills a missing picture", async () => {
  await act({ do: "new", text: '[map]\nimage = "map.png"\n', name: "Pictured" });
  await post("/picture", "pixels");
  assert.equal(await (await call("/picture")).text(), "pixels");
});

test("a change for another encounter is refused", async () => {
  const edit = '{ "ask": "edit", "edits": [{ "do": "rules", "rules": "pf1" }] }';
  const { id } = await act({ do: "save" });
  assert.equal((await post("/ask", edit, { "Armspan-Encounter": "other" })).answer, "error");
  assert.equal((await post("/ask", edit, { "Armspan-Encounter": id })).answer, "board");
});

test("POST /encounters takes each action", async () => {
  const row = async (name, where = "encounters") => (await list())[where].find((it) => it.name === name);
  const { id } = await act({ do: "new", text: "", name: "Inn" });
  assert.equal((await act({ do: "rename", id, name: "Tomb", by: "tab" })).name, "Tomb");
  await act({ do: "copy", id });
  assert.equal((await act({ do: "open", id: (await row("Tomb (copy)")).id })).name, "Tomb (copy)");
  const [{ time }] = (await row("Tomb")).versions;
  await act({ do: "dismiss", id, time });
  assert.equal((await act({ do: "restore", id, time })).id, id);
  await act({ do: "delete", id });
  await act({ do: "undelete", id: (await row("Tomb", "deleted")).id });
  await act({ do: "delete", id: (await row("Tomb")).id });
  await act({ do: "erase", id: (await row("Tomb", "deleted")).id });
  assert.deepEqual((await list()).deleted, []);
});
