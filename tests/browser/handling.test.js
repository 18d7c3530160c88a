// The page does what was meant, under a hasty hand, a keyboard or a small screen.

import assert from "node:assert/strict";
import { DUEL, soon, testOn } from "./harness.js";

const VERDICT = "#ruling .verdict";
const twice = (me, name) => me.page.getByRole("button", { name, exact: true }).last().dblclick();
const box = (me, selector) => me.page.locator(selector).first().boundingBox();

testOn("served", "a double click acts once, and a drag keeps the pair", { text: DUEL }, async (me) => {
  await me.token("Mara").click();
  await me.token("Ogre").click();
  await me.drag([5.5, 1.5], [9.5, 1.5]);
  await me.stands("Pip", [9, 1]);
  await me.sees(VERDICT, /^Mara can hit Ogre/);
  await me.drag([3.5, 5.5], [0.5, 5.5]);
  await twice(me, "Charge");
  await me.stands("Mara", [3, 5]);
  await twice(me, "Take it back");
  await me.sees(".saved", /^Saved/);
  await me.stands("Mara", [0, 5]);
  await me.sees("#notice", /^$/);

  await me.press("Where to stand");
  const place = (await me.page.locator("ol.places b").nth(1).innerText()).split(",").map(Number);
  await me.page.mouse.dblclick(...(await me.pixel(place.map((line) => line + 0.5))), { delay: 60 });
  await me.stands("Mara", place);
  await me.sees(VERDICT, /^Mara can hit Ogre/);

  await me.list();
  await twice(me, "Copy fight");
  await me.lists(["fight", "fight (copy)"]);
});

testOn("served", "headlines, hints and searches say what they are about", { text: DUEL }, async (me) => {
  await me.token("Mara").click();
  await me.press("Enlarge");
  await me.press("Smaller");
  await me.page.getByRole("button", { name: "Enlarge", pressed: false }).waitFor();
  await me.token("Ogre").click();
  await me.sees("#ruling .figures", /Mean damage/);
  assert.ok(await me.page.locator("#ruling figure [fill='#a8402a']").count());
  await me.page.locator(".options summary").click();
  await me.press("Aid another");
  await me.sees(`${VERDICT} b`, /^Mara can aid another against Ogre/);
  await me.choose("Target", "Pip");
  await me.press("Maneuver");
  await me.sees(`${VERDICT} b`, /^Trip: Pip is not in reach/);

  await me.press("House rules");
  for (const [search, found] of [
    ["large attack", /sizes\.large\.attack/],
    ["flat-footed", /flat_footed/],
  ]) {
    await me.page.getByLabel("Find a rule").fill(search);
    await me.sees("dialog .settings", found);
  }
  await me.press("Close");
  await me.tool("Floor");
  await me.page.getByLabel("Height", { exact: true }).fill("");
  await me.drag([8.5, 8.5], [9.5, 8.5]);
  await me.sees("#notice", /^Type a height above the map/);
});

const ZOOMED = { text: DUEL, viewport: { width: 640, height: 360 } };

testOn("served", "the keys read the ruling, and a small screen shows what is done", ZOOMED, async (me) => {
  const isInView = () =>
    me.page.evaluate(() => {
      const { left, top, right, bottom } = document.activeElement.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const hits = [
        [left + 4, y],
        [right - 4, y],
        [x, top + 2],
        [x, bottom - 2],
      ];
      return hits.every((point) => document.activeElement.contains(document.elementFromPoint(...point)));
    });
  assert.ok((await box(me, ".latch")).width >= 24);
  await me.token("Mara").click();
  await me.token("Ogre").click();
  await me.sees(VERDICT, /^Mara can hit/);
  assert.ok((await box(me, ".selected .name")).height >= 12);
  await me.page.keyboard.press("g");
  await me.page.keyboard.press("ArrowDown");
  await soon(async () => assert.ok(await me.page.locator(".answer").evaluate((it) => it.scrollTop > 0)));
  await me.sees("#hint", /^$/);
  await me.page.locator("#fold button").focus();
  for (let tabs = 0; tabs < 20; tabs++) {
    await me.page.keyboard.press("Tab");
    await soon(async () => assert.ok(await isInView(), `after ${tabs + 1} tabs`));
  }

  await me.press("Add a creature");
  await me.page.getByRole("button", { name: /^Wolf/ }).click();
  await me.sees("dialog [role=status]", /^Added Wolf/);
  const status = await box(me, "dialog [role=status]");
  assert.ok(status.y + status.height < ZOOMED.viewport.height);
  await me.press("Done");
  await me.page.setViewportSize({ width: 320, height: 568 });
  await soon(async () => assert.ok((await box(me, "#ribbon")).height < 48));
});
