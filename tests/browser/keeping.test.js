import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DUEL, PROGRAM, soon, testOn, testOnBoth } from "./harness.js";

testOnBoth("work survives a reload", {}, async (me, { saved }) => {
  await me.drag([2.5, 6.5], [1.5, 10.5]);
  await saved(/at = \[1, 10\]/);
  await me.page.reload();
  await me.stands("Ilse", [1, 10]);
});

testOnBoth("two tabs see each other's changes, and do not undo them", { text: DUEL }, async (me, { tab, saved }) => {
  const other = await tab();
  await me.drag([5.5, 1.5], [6.5, 1.5]);
  await other.stands("Pip", [6, 1]);
  await other.drag([3.5, 5.5], [2.5, 5.5]);
  await me.stands("Mara", [2, 5]);
  await me.press("Undo");
  await me.sees("#notice", /made elsewhere/);
  await saved(/at = \[2, 5\][^]*at = \[6, 1\]/);
});

testOnBoth("an encounter is downloaded, started afresh and opened", { text: DUEL }, async (me) => {
  await me.press("File");
  assert.equal(String(await me.download(() => me.press("Download encounter"))), DUEL);
  await me.press("File");
  await me.press("New encounter…");
  await me.press("Start empty");
  await me.sees("#roster", /Creatures \(0\)/i);
  await me.drop("bad.toml", DUEL.replace("large", "larg"));
  await me.sees("#notice", /line 19.*did you mean large/i);
  await me.drop("duel.toml", DUEL);
  await me.stands("Pip", [5, 1]);
});

testOn(
  "served",
  "an editor's change shows, and a broken file is left alone",
  { text: DUEL },
  async (me, { server, read }) => {
    writeFileSync(server.file, DUEL.replace("[5, 1]", "[9, 9]"));
    await me.stands("Pip", [9, 9]);
    writeFileSync(server.file, "[[creature");
    await me.sees("#trouble", /left alone/);
    await me.press("wheel");
    await me.sees("#notice", /Nothing was changed/);
    assert.equal(await read(), "[[creature");
  },
);

testOn("served", "a failed save is shown, and made good when it can be", { text: DUEL }, async (me, { server }) => {
  chmodSync(server.file, 0o444);
  await me.press("wheel");
  await me.sees("#trouble", /not saved/);
  chmodSync(server.file, 0o644);
  await soon(() => assert.match(readFileSync(server.file, "utf8"), /rules = "wheel"/));
  await me.sees(".saved", /^Saved/);
  server.kill();
  await me.sees("#trouble", /not (running|answering)/);
});

testOn("served", "work that an editor writes over is offered back", { text: DUEL }, async (me, { server, saved }) => {
  await me.drag([5.5, 1.5], [6.5, 1.5]);
  await saved(/at = \[6, 1\]/);
  writeFileSync(server.file, DUEL);
  await me.sees("#offer", /wrote over this encounter/);
  await me.drop("other.toml", "rules = 'pf1'");
  await me.sees("#offer", /wrote over “fight”/);
  await me.press("Restore");
  await me.stands("Pip", [6, 1]);
  assert.match(readFileSync(server.file, "utf8"), /at = \[6, 1\]/);
  await me.sees("#offer", /^$/);
  writeFileSync(server.file, DUEL);
  await me.page.locator("#offer").getByText("Dismiss").click();
  await me.sees("#offer", /^$/);
  await me.stands("Pip", [5, 1]);
});

testOn("served", "a comment added in an editor is no loss", { text: DUEL }, async (me, { server, saved, read }) => {
  await me.drag([5.5, 1.5], [6.5, 1.5]);
  await saved(/at = \[6, 1\]/);
  writeFileSync(server.file, `# Tonight.\n${await read()}`.replace("[3, 5]", "[2, 5]"));
  await me.stands("Mara", [2, 5]);
  await me.sees("#offer", /^$/);
});

testOn("served", "a dialog changes only the encounter that it is for", { text: DUEL }, async (me, { tab, read }) => {
  const other = await tab();
  await me.press("House rules");
  await other.drop("other.toml", DUEL);
  await other.press("Open it");
  await me.sees("#name", /other/);
  const before = await read();
  await me.page.locator("dialog .settings input[type=checkbox]").first().click();
  await me.sees("dialog > .refusal", /not made.*“fight”/);
  assert.equal(await read(), before);
});

testOn("served", "a restart is no change, and hides no refusal", { text: DUEL }, async (me, { server, saved }) => {
  await me.drag([5.5, 1.5], [6.5, 1.5]);
  await saved(/at = \[6, 1\]/);
  server.kill();
  await me.sees("#trouble", /not (running|answering)/);
  await me.press("wheel");
  await me.sees("#notice", /change was not made/);
  const flags = ["serve", server.file, "--no-open", "--port", new URL(server.address).port];
  const again = spawn(PROGRAM, flags, { env: { ARMSPAN_HOME: join(server.home, "again") }, stdio: "ignore" });
  try {
    await me.sees(".saved", /^Saved/);
    const notice = await me.page.locator("#notice").innerText();
    assert.match(notice, /change was not made/);
    assert.doesNotMatch(notice, /elsewhere/);
  } finally {
    again.kill();
  }
});

testOn("served", "a deleted file is not called saved", { text: DUEL }, async (me, { server }) => {
  rmSync(server.file);
  await me.sees(".saved", /Not saved/);
  await me.press("Save now");
  await me.sees(".saved", /^Saved/);
  assert.equal(readFileSync(server.file, "utf8"), DUEL);
});

testOn(
  "served",
  "rules from the command line are not called saved",
  { text: DUEL, flags: ["--rules", "pf1"] },
  async (me, { saved }) => {
    await me.sees(".saved", /Not saved/);
    await me.press("Save now");
    await saved(/rules = "pf1"/);
  },
);

testOn("served", "work that could not be saved outlasts New", { text: DUEL }, async (me, { server }) => {
  chmodSync(server.file, 0o444);
  await me.drag([5.5, 1.5], [6.5, 1.5]);
  await me.sees("#trouble", /not saved/);
  await me.drop("other.toml", "rules = 'pf1'");
  await me.sees("#offer", /changes to “fight”.*could not be saved/);
  chmodSync(server.file, 0o644);
  await me.press("Restore");
  await me.stands("Pip", [6, 1]);
});

testOn(
  "served",
  "a suspended server shows, and a stopped one loses no download",
  { text: DUEL },
  async (me, { server }) => {
    const picture = await me.picture("#f00");
    await me.drop("field.png", picture);
    await me.press("Done");
    await me.groundIs("255,0,0,255");
    server.kill("SIGSTOP");
    await me.press("pf1");
    await me.sees(".saved", /Saving/);
    await me.sees("#trouble", /not answering/);
    const suspended = await me.download(() => me.press("Download a copy"));
    assert.match(String(suspended), /^# My own comment/);
    server.kill("SIGCONT");
    await me.sees(".saved", /^Saved/);
    server.kill();
    await me.sees(".saved", /Not saved/);
    const copy = await me.download(() => me.press("Download a copy"));
    assert.deepEqual(copy, Buffer.concat([readFileSync(server.file), Buffer.of(0), picture]));
    assert.match(String(copy), /rules = "pf1"/);
  },
);

testOn("served", "a slow answer is no trouble", { text: DUEL }, async (me) => {
  await me.page.route("**/ask", (route) => setTimeout(() => route.continue().catch(() => {}), 4500), { times: 1 });
  await me.press("pf1");
  await me.page.waitForTimeout(4000);
  assert.equal(await me.page.locator(".saved").innerText(), "Saving…");
  await me.sees(".saved", /^Saved/);
});

testOn(
  "served",
  "a change does not land in an encounter that was opened elsewhere",
  { text: DUEL },
  async (me, { server, read }) => {
    const body = JSON.stringify({ do: "new", text: DUEL, name: "Other" });
    const overtake = (route) =>
      fetch(new URL("encounters", server.address), { method: "POST", body }).then(() => route.continue());
    await me.page.route("**/ask", overtake, { times: 1 });
    await me.press("pf1");
    await me.sees("#notice", /change was not made/);
    assert.doesNotMatch(await read(), /pf1/);
  },
);

testOnBoth("a form sends only what was changed in it", { text: DUEL }, async (me, { server, tab, saved }) => {
  await me.token("Mara").click();
  await me.press("Edit");
  await me.page.getByLabel("Damage", { exact: true }).fill("2d6");
  await me.page.getByLabel("Attack", { exact: true }).fill("halberd");
  if (server)
    writeFileSync(
      server.file,
      DUEL.replace('size = 7, damage = "1d10+4" }', 'size = 9, damage = "1d10+4" }, { name = "bite" }'),
    );
  else {
    const other = await tab();
    await other.token("Mara").click();
    await other.press("Edit");
    await other.page.getByLabel("Bonus before size").fill("9");
    await other.press("Add an attack");
    await other.page.getByLabel("Attack", { exact: true }).last().fill("bite");
    await other.press("Save");
  }
  await me.sees("#creature", /bite/);
  await me.press("Save");
  await saved(/"halberd".*bonus_before_size = 9, damage = "2d6"[^]*"bite"/);
});

/** Runs in the page: nothing more can be stored while `full` is set. */
function fillable() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...given) {
    if (window.full) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, given);
  };
}

const fill = (me, full) => me.page.evaluate((full) => (window.full = full), full);

testOn("one file", "full storage is reported, and no work is dropped", { text: DUEL, before: fillable }, async (me) => {
  await fill(me, true);
  await me.drag([5.5, 1.5], [6.5, 1.5]);
  await me.sees("#trouble", /storage is full/);
  assert.match(String(await me.download(() => me.press("Download a copy"))), /at = \[6, 1\]/);
  await me.drop("other.toml", "rules = 'pf1'");
  await me.sees("#name", /other/);
  await me.sees(".saved", /Not saved/);
  await fill(me, false);
  await me.sees(".saved", /^Saved/);
  await me.page.reload();
  await me.list();
  await me.lists(["Encounter", "other"]);
  await me.press("Open Encounter");
  await me.stands("Pip", [6, 1]);
});

testOn(
  "one file",
  "a late save offers back what another tab stored meanwhile",
  { text: DUEL, before: fillable },
  async (me, { tab }) => {
    const other = await tab();
    await fill(me, true);
    await me.drag([5.5, 1.5], [6.5, 1.5]);
    await me.sees("#trouble", /storage is full/);
    await other.drag([3.5, 5.5], [2.5, 5.5]);
    await other.stands("Mara", [2, 5]);
    await fill(me, false);
    await other.stands("Pip", [6, 1]);
    await other.press("Restore");
    await me.stands("Mara", [2, 5]);
  },
);

testOn("one file", "two tabs that edit at once lose nothing", { text: DUEL }, async (me, { tab, read }) => {
  const tabs = [me, await tab()];
  for (const it of tabs) await it.token("Pip").click();
  const duplicate = (button) => Array.from({ length: 15 }, () => button.click()).length;
  await Promise.all(tabs.map((it) => it.page.getByRole("button", { name: "Duplicate" }).evaluate(duplicate)));
  await soon(async () => assert.equal((await read()).match(/name = "Pip/g).length, 31));
});

testOn("one file", "cleared storage is noticed, and filled again with the picture", { text: DUEL }, async (me) => {
  await me.sees("#warning", /may clear its storage/);
  await me.drop("field.png", await me.picture("#f00"));
  await me.press("Done");
  await me.page.evaluate(() => void [localStorage.clear(), indexedDB.deleteDatabase("armspan.shelf")]);
  await me.sees(".saved", /Not saved/);
  await me.press("Save now");
  await me.sees(".saved", /^Saved/);
  await me.page.reload();
  await me.stands("Pip", [5, 1]);
  await me.groundIs("255,0,0,255");
});

const noDatabase = () => Object.defineProperty(window, "indexedDB", { value: undefined });

testOn(
  "one file",
  "with no database, the page works and says that nothing is saved",
  { text: DUEL, before: noDatabase },
  async (me) => {
    await me.drag([5.5, 1.5], [6.5, 1.5]);
    await me.stands("Pip", [6, 1]);
    await me.sees("#trouble", /not saved/);
  },
);
