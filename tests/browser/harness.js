// Opens the page in a real browser, served by the native program or as the one file from disk.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ENGINE, launch } from "./browsers.js";
import { soon } from "./soon.js";

export { launch, soon };

export const PROGRAM = process.env.ARMSPAN ?? resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/armspan");

/** Serves `text` from a file in a new folder, or with no text, what plain `armspan` would. */
export async function serve(text, more = []) {
  const home = mkdtempSync(join(tmpdir(), "armspan-"));
  const file = join(home, "fight.toml");
  if (text !== undefined) writeFileSync(file, text);
  const flags = ["serve", ...(text === undefined ? [] : [file]), "--json", "--no-open", "--port", "0", ...more];
  const env = { ...process.env, ARMSPAN_HOME: join(home, "shelf") };
  const child = spawn(PROGRAM, flags, { env, stdio: ["ignore", "pipe", "inherit"] });
  const [greeting] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  assert.ok(Buffer.isBuffer(greeting), "the server did not start");
  const { address } = JSON.parse(String(greeting));
  const stop = () => {
    child.kill("SIGKILL");
    rmSync(home, { recursive: true, force: true });
  };
  return { address, file, home, stop, kill: (signal) => child.kill(signal) };
}

/** What a user does on the page, and sees there. */
export function user(page) {
  const me = {
    page,
    token: (name) => page.locator(`.token[data-name=${JSON.stringify(name)}]`),
    press: (name) => page.getByRole("button", { name, exact: true }).last().click(),
    sees: (selector, pattern) =>
      soon(async () => assert.match(await page.locator(selector).last().innerText(), pattern)),
    stands: (name, square) =>
      soon(async () =>
        assert.match(await me.token(name).getAttribute("aria-label"), new RegExp(`square ${square}\\b`)),
      ),
    choose: (name, label) => page.getByRole("combobox", { name, exact: true }).last().selectOption({ label }),
    /** Takes one of the tools that build the map. */
    async tool(name) {
      await me.settled();
      const folded = me.page.locator("#tools [aria-expanded=false]");
      if (await folded.count()) await folded.click();
      await me.press(name);
    },
    /** The colour of a point of the map, on the canvas "ground" or "marks". */
    paint: async (canvas, point) =>
      page.evaluate(
        ([id, [x, y]]) => {
          const canvas = document.getElementById(id);
          const { left, top } = canvas.getBoundingClientRect();
          return canvas
            .getContext("2d")
            .getImageData(x - left, y - top, 1, 1)
            .data.join();
        },
        [canvas, await me.pixel(point)],
      ),
    settled: () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))),
    async pixel([x, y]) {
      await me.settled();
      return page.evaluate(
        ([x, y]) => {
          const { left, top } = document.getElementById("map").getBoundingClientRect();
          const point = new DOMMatrix(document.getElementById("pieces").style.transform).transformPoint({
            x: x * 64,
            y: y * 64,
          });
          return [left + point.x, top + point.y];
        },
        [x, y],
      );
    },
    /** Presses at one point of the map and moves to another, without letting go. */
    async hold(from, to) {
      await page.mouse.move(...(await me.pixel(from)));
      await page.mouse.down();
      await page.mouse.move(...(await me.pixel(to)), { steps: 4 });
    },
    drag: (from, to) => me.hold(from, to).then(() => page.mouse.up()),
    /** Drops one file or several at once: a name, its text or bytes, the next name, and so on. */
    drop: (...files) =>
      page.evaluate(
        (files) => {
          const dataTransfer = new DataTransfer();
          while (files.length > 0) {
            const [name, text] = files.splice(0, 2);
            dataTransfer.items.add(new File([typeof text === "string" ? text : new Uint8Array(text)], name));
          }
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        },
        files.map((it) => (typeof it === "string" ? it : [...it])),
      ),
    /** A PNG of one colour. */
    picture: async (colour) =>
      Buffer.from(
        await page.evaluate((fillStyle) => {
          const canvas = document.createElement("canvas");
          Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(0, 0, 300, 150);
          return canvas.toDataURL().split(",")[1];
        }, colour),
        "base64",
      ),
    groundIs: (colour) => soon(async () => assert.equal(await me.paint("ground", [8.5, 8.5]), colour)),
    /** Opens the list of encounters. */
    list: () => page.locator("#name").click(),
    lists: (names, which = "Encounters") =>
      soon(async () => {
        const rows = page.locator(`ul[aria-label=${which}] .summary b`);
        assert.deepEqual((await rows.evaluateAll((all) => all.map((it) => it.firstChild.data))).sort(), names);
      }),
    paste: (text) =>
      page.evaluate((text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      }, text),
    async download(act) {
      const [download] = await Promise.all([page.waitForEvent("download"), act()]);
      return buffer(await download.createReadStream());
    },
  };
  return me;
}

/** Runs in the one-file page: the stored text of the encounter that it has open. */
async function storedText() {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const [database, id] = [await done(indexedDB.open("armspan.shelf")), sessionStorage["armspan.open"]];
  const texts = await done(
    database
      .transaction("texts")
      .objectStore("texts")
      .getAll(IDBKeyRange.bound([id], [id, []])),
  );
  database.close();
  return texts.at(-1);
}

/**
 * A user acts on what the page has drawn, so each action waits until the panel is up to date. The wait is bounded,
 * since some tests act while the server is suspended. Use one locator at a time: of two that meet the wait together,
 * Playwright may never wake the first.
 */
function waitsWhileBusy(page) {
  const busy = page.locator("#panel[aria-busy=true]");
  const wait = () => busy.waitFor({ state: "detached", timeout: 3000 }).catch(() => {});
  return page.addLocatorHandler(busy, wait, { noWaitAfter: true });
}

let browser;

/**
 * A test of one kind of page: "served" or "one file". It fails on any error that the page reports.
 * The one file finds `text` where the first release stored it, or whatever `seed` stores.
 * In the other engines, `text` is dropped on it. An option that an engine cannot honour fails the test.
 */
export function testOn(kind, name, { text, seed, before, flags, ...options }, body) {
  if (process.env.PAGES && process.env.PAGES !== kind) return;
  if (!browser) after(() => browser?.then((it) => it.close()));
  browser ??= launch();
  test(`${name} (${kind})`, async (t) => {
    const server = kind === "served" ? await serve(text, flags) : undefined;
    t.after(() => server?.stop());
    const offline = !server && ENGINE === "chromium";
    const settings = { viewport: { width: 1400, height: 900 }, ...(offline && { offline }), ...options };
    const context = await (await browser).newContext(settings);
    t.after(() => context.close());
    context.setDefaultTimeout(20000);
    const dropsText = !server && text !== undefined && ENGINE !== "chromium";
    if (!server && (seed || (text !== undefined && !dropsText))) {
      // In Chromium, all files share one storage. An init script that touches it can be given one that a reload throws away.
      const seeder = await context.newPage();
      await seeder.goto(import.meta.url);
      await (seed?.(user(seeder)) ?? seeder.evaluate((text) => (localStorage["armspan.encounter"] = text), text));
      await seeder.close();
    }
    if (before) await context.addInitScript(before);
    const errors = [];
    const tab = async () => {
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on("console", (line) => line.text().includes("Content Security") && errors.push(line.text()));
      await waitsWhileBusy(page);
      await page.goto(server?.address ?? pathToFileURL("dist/armspan.html").href);
      await page.locator("#roster .card").first().waitFor();
      return user(page);
    };
    const me = await tab();
    if (dropsText) {
      await me.drop("dropped.toml", text);
      if (text.includes("creature")) await me.press("Open it");
      await me.sees("#name", /dropped/);
    }
    const openFile = async () => (await (await fetch(new URL("status", server.address))).json()).file;
    const read = async () => (server ? readFileSync(await openFile(), "utf8") : me.page.evaluate(storedText));
    const saved = (pattern) => soon(async () => assert.match(await read(), pattern));
    await body(me, { saved, read, tab, server });
    await me.page.close();
    assert.deepEqual(errors, []);
  });
}

export function testOnBoth(name, options, body) {
  for (const kind of ["served", "one file"]) testOn(kind, name, options, body);
}

export const DUEL = `# My own comment.
game = "pathfinder"

[map]
size = [14, 10]
doors = [{ from = [12, 1], to = [12, 2] }]

[[creature]]
name = "Mara"
side = "party"
size = "medium"
at = [3, 5] # by the well
ac_before_size = 18
attacks = [{ name = "glaive", reach_weapon = true, length = 6, bonus_before_size = 7, damage = "1d10+4" }]

[[creature]]
name = "Ogre"
side = "monsters"
size = "large"
at = [5, 5]
ac_before_size = 18
dr = 5

[[creature]]
name = "Pip"
side = "party"
size = "small"
at = [5, 1]
`;
