// Light, zones and sight, on the example that has them all.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DUEL, soon, testOnBoth } from "./harness.js";

const RIVER = readFileSync("examples/river.toml", "utf8");
const FIGURES = "#ruling .figures";

const brightness = async (me, point) =>
  (await me.paint("ground", point)).split(",", 3).reduce((sum, part) => sum + Number(part), 0);
const isDarker = (me, point, other) =>
  soon(async () => assert.ok((await brightness(me, point)) < (await brightness(me, other))));

testOnBoth("a torchlit fight by a river is played", { text: RIVER }, async (me, { saved }) => {
  const turn = async (name, target) => {
    await me.page.locator(".roster button", { has: me.page.getByText(name, { exact: true }) }).click();
    if (target) await me.choose("Target", target);
  };
  const [lit, dim, dark] = [
    [8.2, 3.2],
    [16.2, 3.2],
    [21.2, 3.2],
  ];
  await isDarker(me, dim, lit);
  await isDarker(me, dark, dim);

  await turn("Rogue", "Goblin");
  await me.sees(FIGURES, /Concealment\s+total/);
  await me.press("Sight");
  await me.sees(".sight", /^Rogue (cannot|does not) see Goblin[^]*Goblin sees Rogue/);
  await turn("Goblin");
  await me.sees(".sight", /hide/);
  await soon(async () => assert.equal(await brightness(me, dark), await brightness(me, [17.2, 3.2])));
  await isDarker(me, [0.2, 12.2], dark);
  await me.press("Reach");

  await turn("Guard");
  await me.press("Torch");
  await isDarker(me, [9.2, 8.2], [3.2, 4.2]);
  await me.press("Torch");
  await saved(/name = "Guard"[^[]*\[9, 5\][^]*light = 20/);
  await me.drag([9.5, 5.5], [11.5, 7.5]);
  await me.sees("#move .verdict", /^Guard can move to 11,7/);
  await isDarker(me, [21.2, 7.2], [18.2, 7.2]);

  await turn("Crocodile");
  await me.sees("#creature", /5 ft down/);
  await me.drag([13, 5], [13, 8]);
  await me.sees("#move .verdict", /^Crocodile can move to 12,7, 5 ft down/);
});

testOnBoth(
  "lights and zones are placed, moved and removed, and senses given",
  { text: DUEL },
  async (me, { saved, read }) => {
    await me.tool("Light");
    await me.choose("Everywhere", "Dark");
    await me.page.getByLabel("Radius").fill("10");
    await me.page.mouse.click(...(await me.pixel([9, 7])));
    await saved(/light = "dark"/);
    await saved(/at = \[9, 7\], radius = 10/);
    await isDarker(me, [1.2, 8.2], [9.2, 8.2]);
    await me.drag([9, 7], [2, 8]);
    await isDarker(me, [9.2, 8.2], [1.2, 8.2]);
    await me.page.keyboard.press("ArrowRight");
    await saved(/at = \[3, 8\], radius = 10/);
    await me.press("Remove it");

    await me.tool("Zone");
    await me.choose("Kind of zone", "Deep water");
    await me.drag([8.5, 6.5], [10.5, 7.5]);
    await saved(/kind = "deep_water", at = \[8, 6\], size = \[3, 2\]/);
    await me.choose("Kind of zone", "Fog");
    await me.page.getByLabel("Radius").fill("10 ft");
    await me.page.mouse.click(...(await me.pixel([10, 3])));
    await saved(/kind = "fog", at = \[10, 3\], radius = 10/);
    await me.drag([8.5, 6.5], [9.5, 7.5]);
    await me.choose("Kind of zone", "Undergrowth");
    await saved(/kind = "undergrowth", at = \[9, 7\], size = \[3, 2\]/);
    await me.page.keyboard.press("Delete");
    await soon(async () => assert.doesNotMatch(await read(), /undergrowth|\[3, 8\]/));

    await me.press("Select");
    await me.token("Mara").click();
    await me.token("Ogre").click();
    await me.sees(FIGURES, /Concealment\s+total/);
    await me.press("Edit");
    await me.page.getByText("Senses and light").click();
    await me.page.getByLabel("Darkvision").fill("60 ft");
    await me.press("Save");
    await saved(/darkvision = 60/);
    await soon(async () => assert.doesNotMatch(await me.page.locator(FIGURES).innerText(), /Concealment/));
  },
);
