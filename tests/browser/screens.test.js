import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DUEL, soon, testOn, testOnBoth } from "./harness.js";

const FORD = readFileSync("examples/ford.toml", "utf8");
const PHONE = { width: 360, height: 640 };

/** Nothing hides or clips the top or the bottom of an element. It is not scrolled to. */
function shows(me, selector) {
  const isClear = (element) => {
    const { left, top, width, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
  };
  return soon(async () =>
    assert.ok(await me.page.locator(selector).first().evaluate(isClear), `${selector} is hidden`),
  );
}

const box = (me, selector) => me.page.locator(selector).first().boundingBox();
const square = async (me) => (await me.pixel([1, 0]))[0] - (await me.pixel([0, 0]))[0];

async function knightAtGiant(me) {
  await me.token("Knight").click();
  await me.sees("#ruling .verdict", /Knight/);
  const weapon = await box(me, "#creature .joined");
  await me.choose("Target", "Hill giant");
  await me.sees(".charge", /A charge is open/);
  assert.deepEqual(await box(me, "#creature .joined"), weapon);
  for (const part of ["#creature .joined button", "#ruling .verdict", ".charge .primary"]) await shows(me, part);
}

for (const [width, height] of [
  [1280, 720],
  [1024, 600],
  [820, 1180],
  [390, 844],
  [360, 640],
  [844, 340],
  [640, 360],
  [700, 450],
]) {
  const options = { text: FORD, viewport: { width, height } };
  testOn("served", `at ${width} x ${height} the map is large, and the ruling is in view`, options, async (me) => {
    assert.ok((await square(me)) > 27.9);
    await knightAtGiant(me);
    const map = await box(me, "#map");
    assert.ok(map.width * map.height > (width * height) / 2);
    await me.press("Charge");
    await me.sees("#ruling .verdict", /^Knight can hit/);
    for (const part of ["#ruling .verdict", "#move .verdict", "#move button"]) await shows(me, part);
    assert.equal(await me.page.evaluate(() => document.documentElement.scrollWidth), width);
  });
}

testOnBoth("text follows the reader's size, and the layout follows the text", { text: FORD }, async (me) => {
  const size = () => me.page.locator("#name").evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
  const before = await size();
  await me.page.evaluate(() => (document.documentElement.style.fontSize = "24px"));
  assert.equal(await size(), before * 1.5);
  await knightAtGiant(me);
  await me.page.setViewportSize({ width: 1000, height: 700 });
  await shows(me, "#fold button");
  await shows(me, "#ruling .verdict");
});

testOnBoth("a small screen unfolds its tools, its panel and its menu", { text: DUEL, viewport: PHONE }, async (me) => {
  await me.token("Mara").click();
  await me.press("Whole panel");
  await shows(me, "#creature [aria-label=Edit]");
  await shows(me, "#creature [aria-label=Effects]");
  await me.press("Whole panel");
  await me.tool("Wall");
  await me.sees("#hint", /corner to corner/);
  await me.press("Select");
  await me.press("Area");
  await me.page.mouse.click(...(await me.pixel([5, 4])));
  await me.sees("#ruling .verdict", /A burst of 20 ft from 5,4/);
  await shows(me, "#ruling .verdict");
  await me.press("Menu");
  await me.press("wheel");
  await me.page.getByRole("button", { name: "wheel", pressed: true }).waitFor();
});

for (const viewport of [PHONE, { width: 844, height: 340 }]) {
  testOn("served", `dialogs fit ${viewport.width} x ${viewport.height}`, { text: DUEL, viewport }, async (me) => {
    for (const name of ["House rules", "Matchups", "Help", "Encounters…", "New encounter…", "Add a creature"]) {
      if (name !== "Add a creature") await me.press("Menu");
      await me.press(name);
      const { x, y, width, height } = await box(me, "dialog");
      assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height, name);
      assert.equal(await me.page.locator("dialog .body").evaluate((it) => it.scrollWidth - it.clientWidth), 0, name);
      await me.press("Close");
    }
  });
}

testOnBoth("a tap that wobbles is still a tap", { text: DUEL, viewport: PHONE }, async (me, { read }) => {
  const wobble = async (point, by) => {
    const [x, y] = await me.pixel(point);
    await me.page.mouse.move(x, y);
    await me.page.mouse.down();
    await me.page.mouse.move(x + by, y + by, { steps: 2 });
    await me.page.mouse.up();
  };
  await me.page.keyboard.press("-");
  await me.page.keyboard.press("-");
  await me.page.keyboard.press("-");
  await soon(async () => assert.ok((await square(me)) < 16));
  await wobble([3.5, 5.5], 8);
  await me.sees("#creature h2", /Mara/);
  await wobble([6, 6], -8);
  await me.sees("#ruling .verdict", /Mara can hit Ogre/);
  assert.equal(await read(), DUEL);
});

testOnBoth("the file input is in the document, and takes a file", { text: DUEL }, async (me) => {
  await me.press("File");
  const [chooser] = await Promise.all([me.page.waitForEvent("filechooser"), me.press("Open or import…")]);
  assert.ok(await chooser.element().evaluate((input) => input.isConnected));
  await chooser.setFiles("examples/ford.toml");
  await me.press("Open it");
  await me.stands("Hill giant", [13, 6]);
});
