import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { DUEL, soon, testOn, testOnBoth } from "./harness.js";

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
  await me.sees("#notice", /line 17.*did you mean `large`/i);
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
    await me.sees("#trouble", /cannot be loaded/);
    await me.press("wheel");
    await me.sees("#notice", /Nothing was changed/);
    assert.equal(read(), "[[creature");
  },
);

testOn("served", "a failed save is shown, and made good when it can be", { text: DUEL }, async (me, { server }) => {
  rmSync(server.home, { recursive: true });
  await me.press("wheel");
  await me.sees("#trouble", /not saved/);
  mkdirSync(server.home);
  await soon(() => assert.match(readFileSync(server.file, "utf8"), /rules = "wheel"/));
  await me.sees(".saved", /^Saved/);
  server.kill();
  await me.sees("#trouble", /not running/);
});

const full = () =>
  (Storage.prototype.setItem = () => {
    throw new DOMException("The quota is used up.", "QuotaExceededError");
  });

testOn("one file", "storage that fails is reported, and the page still works", { before: full }, async (me) => {
  await me.drag([2.5, 6.5], [1.5, 10.5]);
  await me.sees("#trouble", /will not keep the encounter/);
  assert.match(String(await me.download(() => me.press("Download a copy"))), /at = \[1, 10\]/);
});

testOn(
  "one file",
  "stored work that cannot be loaded is left alone",
  { text: "version = 99" },
  async (me, { read }) => {
    await me.sees("#trouble", /cannot be loaded/);
    await me.drag([2.5, 6.5], [1.5, 10.5]);
    await me.stands("Ilse", [1, 10]);
    assert.equal(await read(), "version = 99");
  },
);

testOn(
  "one file",
  "the encounter that was replaced is still there after a reload",
  { text: DUEL },
  async (me, { saved }) => {
    await me.drop("other.toml", "rules = 'pf1'");
    await saved(/pf1/);
    await me.page.reload();
    await me.press("File");
    await me.press("New encounter…");
    await me.press("The one that you had before");
    await me.stands("Pip", [5, 1]);
  },
);
