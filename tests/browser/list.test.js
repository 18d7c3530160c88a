import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { DUEL, soon, testOn, testOnBoth } from "./harness.js";

const [RED, BLUE] = ["255,0,0,255", "0,0,255,255"];
const named = (name) => `name = "${name}"\n${DUEL}`;
const pictured = (text) => text.replace("[map]\n", '[map]\nimage = "map-1.png"\n');

async function open(me, name, ...files) {
  await me.settled();
  const isAsked = files.length === 2 && (await me.page.locator(".token").count()) > 0;
  await me.drop(...files);
  if (isAsked) await me.press("Open it");
  await me.sees("#notice", new RegExp(`Opened “${name}”`));
  await me.press("Dismiss");
}

testOnBoth("three encounters are kept, each once, and gone back to", { text: named("Duel") }, async (me) => {
  await me.drag([5.5, 1.5], [6.5, 1.5]);
  await open(me, "crypt", "crypt.toml", DUEL);
  await me.press("File");
  await me.press("New encounter…");
  await me.page.getByLabel("Name").fill("<b>Inn/..");
  await me.press("Start empty");
  await soon(async () => assert.equal(await me.page.title(), "<b>Inn/.. · Armspan"));
  await open(me, "crypt", "crypt.toml", DUEL);
  await me.page.reload();
  await me.sees("#name", /crypt/);
  await me.list();
  await me.lists(["<b>Inn/..", "Duel", "crypt"]);
  await me.sees("li[aria-current=true]", /crypt[^]*20\d\d[^]*Mara, Ogre, Pip/);
  await me.press("Open Duel");
  await me.stands("Pip", [6, 1]);
});

testOnBoth("an encounter is renamed, copied, deleted, brought back and erased", { text: named("Duel") }, async (me) => {
  await open(me, "crypt", "crypt.toml", pictured(DUEL), "map-1.png", await me.picture("#f00"));
  await me.list();
  await me.press("Rename crypt");
  await me.page.keyboard.type("Tomb\n");
  await me.sees("#name", /Tomb/);
  await me.press("Copy Tomb");
  await me.lists(["Duel", "Tomb", "Tomb (copy)"]);
  await me.page.getByRole("button", { name: "Delete Tomb (copy)" }).dblclick({ delay: 100 });
  await me.lists(["Tomb (copy)"], "Deleted");
  await me.press("Bring back Tomb (copy)");
  await me.lists([], "Deleted");
  await me.press("Delete Tomb");
  await me.press("Erase Tomb");
  await me.lists(["Tomb"], "Deleted");
  await me.press("Erase for good");
  await me.lists([], "Deleted");
  await me.lists(["Duel", "Tomb (copy)"]);
  await me.press("Open Tomb (copy)");
  await me.sees("#name", /copy/);
  await me.groundIs(RED);
});

testOnBoth("an earlier version is restored, and what it replaced is kept", { text: named("Duel") }, async (me) => {
  const restore = async (row) => {
    await me.list();
    await me.press("Versions of Duel");
    await row(me.page.locator(".versions li")).getByText("Restore").click();
  };
  await me.drag([5.5, 1.5], [6.5, 1.5]);
  await me.stands("Pip", [6, 1]);
  await restore((rows) => rows.last());
  await me.stands("Pip", [5, 1]);
  await restore((rows) => rows.filter({ hasText: "set aside" }).first());
  await me.stands("Pip", [6, 1]);
});

testOnBoth(
  "a picture belongs to one encounter, and travels with it as one file",
  { text: DUEL },
  async (me, { read }) => {
    const [red, blue] = [await me.picture("#f00"), await me.picture("#00f")];
    await open(me, "A", "map-1.png", red, "a.toml", pictured(named("A")));
    await me.groundIs(RED);
    await me.press("File");
    const file = await me.download(() => me.press("Download encounter"));
    assert.deepEqual(file, Buffer.concat([Buffer.from(`${pictured(named("A"))}\0`), red]));

    await open(me, "B", "b.toml", pictured(named("B")));
    await me.sees("#lacking", /map-1\.png, is missing/);
    assert.notEqual(await me.paint("ground", [8.5, 8.5]), RED);
    await me.drop("map-1.png", blue);
    await me.groundIs(BLUE);
    await me.sees("#lacking", /^$/);
    assert.equal(await read(), pictured(named("B")));

    await open(me, "C", "c.armspan", Buffer.from(file.toString("latin1").replace('"A"', '"C"'), "latin1"));
    await me.groundIs(RED);
    const names = [];
    me.page.on("download", (download) => names.push(download.suggestedFilename()));
    await me.press("File");
    await me.press("Download encounter");
    await soon(() => assert.deepEqual(names, ["C.armspan"]));
    await me.press("File");
    await me.press("Download .toml and picture");
    await soon(() => assert.deepEqual(names.sort(), ["C.armspan", "C.toml", "map-1.png"]));
  },
);

testOn("served", "a malformed file says so in the list", { text: DUEL }, async (me, { server }) => {
  await open(me, "crypt", "crypt.toml", DUEL);
  writeFileSync(server.file, "[[creature");
  await me.list();
  await me.sees(".fault", /cannot be loaded[^]*line 1/);
});

testOn(
  "one file",
  "stored work that cannot be loaded is listed and left alone",
  { text: "version = 99" },
  async (me) => {
    await me.drag([2.5, 6.5], [1.5, 10.5]);
    await me.stands("Ilse", [1, 10]);
    await me.list();
    await me.sees(".fault", /cannot be loaded/);
    assert.equal(String(await me.download(() => me.press("Download it"))), "version = 99");
  },
);

const OLD = { encounter: pictured(DUEL), previous: pictured(DUEL).replace("map-1", "map-2").replace("Pip", "Tam") };

/** Stores two encounters and their pictures as the first release did. */
async function firstRelease(me) {
  const pictures = { "map-1.png": [...(await me.picture("#f00"))], "map-2.png": [...(await me.picture("#00f"))] };
  await me.page.evaluate(
    ([texts, pictures]) =>
      new Promise((resolve) => {
        for (const key in texts) localStorage.setItem(`armspan.${key}`, texts[key]);
        const opening = indexedDB.open("armspan");
        opening.onupgradeneeded = () => opening.result.createObjectStore("pictures");
        opening.onsuccess = () => {
          const transaction = opening.result.transaction("pictures", "readwrite");
          for (const name in pictures)
            transaction.objectStore("pictures").put(new Blob([new Uint8Array(pictures[name])]), name);
          transaction.oncomplete = () => resolve();
        };
      }),
    [OLD, pictures],
  );
}

testOn(
  "one file",
  "what the first release stored is listed, whole and once",
  { seed: firstRelease },
  async (me, { read }) => {
    assert.equal(await read(), OLD.encounter);
    await me.groundIs(RED);
    await me.drag([5.5, 1.5], [6.5, 1.5]);
    await me.stands("Pip", [6, 1]);
    await me.page.reload();
    await me.stands("Pip", [6, 1]);
    await me.list();
    await me.lists(["Earlier encounter", "Encounter"]);
    await me.press("Open Earlier encounter");
    await me.groundIs(BLUE);
    assert.equal(await read(), OLD.previous);
    await me.list();
    await me.press("Delete Encounter");
    await me.press("Erase Encounter");
    await me.press("Erase for good");
    await me.lists([], "Deleted");
    await me.page.reload();
    await me.list();
    await me.lists(["Earlier encounter"]);
  },
);

/** Stores a listed encounter, with a picture and a version on offer, and a deleted one, as the second release did. */
async function secondRelease(me) {
  await me.page.evaluate(
    ([text, picture]) =>
      new Promise((resolve) => {
        const stores = ["entries", "listed", "texts", "pictures", "adopted"];
        const opening = indexedDB.open("armspan.shelf");
        opening.onupgradeneeded = () => stores.forEach((store) => opening.result.createObjectStore(store));
        opening.onsuccess = () => {
          const transaction = opening.result.transaction(stores, "readwrite");
          const put = (store, key, value) => transaction.objectStore(store).put(value, key);
          const versions = [
            { time: 2000, kind: "page" },
            { time: 1000, kind: "replaced" },
          ];
          put("entries", "a", { id: "a", name: "Crypt", versions });
          put("listed", "a", true);
          put("texts", ["a", 2000], text);
          put("texts", ["a", 1000], text.replace("[5, 1]", "[9, 9]"));
          put("pictures", ["a", "map-1.png"], new Uint8Array(picture).buffer);
          put("entries", "b", { id: "b", name: "Inn", versions: [{ time: 500, kind: "page" }] });
          put("texts", ["b", 500], "");
          transaction.oncomplete = () => resolve();
        };
      }),
    [pictured(DUEL), [...(await me.picture("#f00"))]],
  );
}

testOn("one file", "what the second release stored opens whole", { seed: secondRelease }, async (me, { read }) => {
  assert.equal(await read(), pictured(DUEL));
  await me.groundIs(RED);
  await me.press("Restore");
  await me.stands("Pip", [9, 9]);
  await me.list();
  await me.lists(["Crypt"]);
  await me.lists(["Inn"], "Deleted");
});

function fullAtFirst() {
  if (performance.getEntriesByType("navigation")[0].type === "reload") return;
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError");
  };
}

testOn(
  "one file",
  "the first release's work is shown with no room to copy it, and copied later",
  { seed: firstRelease, before: fullAtFirst },
  async (me) => {
    await me.sees("#trouble", /storage is full/);
    await me.groundIs(RED);
    await me.page.reload();
    await me.sees(".saved", /^Saved/);
    await me.groundIs(RED);
    await me.list();
    await me.lists(["Earlier encounter", "Encounter"]);
  },
);
