import assert from "node:assert/strict";
import { DUEL, soon, testOnBoth } from "./harness.js";

testOnBoth("the page opens on an example", {}, async (me) => {
  await me.stands("Ogre", [8, 5]);
  await me.sees("#roster", /Creatures \(7\)/i);
});

testOnBoth("a click shows a creature's threat, on the map too", { text: DUEL }, async (me) => {
  const shade = (point) => me.paint("ground", point);
  const bare = await shade([1.3, 5.3]);
  await me.token("Mara").click();
  await me.sees("#ruling", /Mara threatens 16 squares, with a dead zone of 8/);
  assert.notEqual(await shade([1.3, 5.3]), bare);
  assert.equal(await shade([0.3, 5.3]), bare);
  await me.press("All foes' threat");
  await soon(async () => assert.notEqual(await shade([8.3, 5.3]), bare));
  assert.equal(await shade([1.3, 5.3]), bare);
});

testOnBoth("a target gives the ruling, the damage dealt and the rule", { text: DUEL }, async (me) => {
  await me.token("Mara").click();
  await me.token("Ogre").click();
  await me.sees("#ruling", /Mara can hit Ogre with glaive[^]*10\+, 55%/);
  await me.page.getByLabel("Damage rolled").pressSequentially("13 + 4 fire");
  await me.sees("output", /deals 12/);
  await me.page.locator(".options summary").click();
  await me.press("Overcomes DR");
  await me.sees("output", /deals 17/);
  await me.press("written: read the rule reach-weapon");
  await me.sees("dialog", /reach-weapon \(written\)[^]*dead zone/);
  await me.sees("dialog pre", /@/);
  await me.page.keyboard.press("Escape");
  await me.press("Maneuver");
  await me.sees("#ruling .verdict", /Trip: Mara .* Ogre resists at \+1/);
});

testOnBoth("wheel shows a side view, and what would reach the head", { text: DUEL }, async (me) => {
  await me.press("wheel");
  await me.token("Mara").click();
  await me.token("Ogre").click();
  await me.sees("#ruling", /on 3 of 6 wheels/);
  await soon(async () => assert.match(await me.page.locator("figure > svg").textContent(), /head: −4 ft/));
  await me.page.getByLabel("Wheel", { exact: true }).selectOption("head");
  await me.sees(".remedies", /Step adjacent/);
});

testOnBoth("a drag shows who gets a swing, and offers a safer route", { text: DUEL }, async (me, { saved }) => {
  await me.hold([5.5, 1.5], [10.5, 7.5]);
  await me.sees("#hint", /Provokes Ogre[^]*dotted route is safer/);
  await me.page.mouse.up();
  await me.stands("Pip", [10, 7]);
  await saved(/at = \[10, 7\]/);
  await me.page.getByRole("button", { name: /Take the safest route.*no one/ }).click();
  await soon(async () => assert.doesNotMatch(await me.page.locator("#move .verdict").innerText(), /Ogre/));
});

testOnBoth("an illegal drop is explained and still made", { text: DUEL }, async (me) => {
  await me.drag([3.5, 5.5], [5.5, 5.5]);
  await me.stands("Mara", [5, 5]);
  await me.sees("#move", /cannot[^]*made all the same/);
  await me.sees("#creature", /Shares with\s+Ogre/);
});

testOnBoth("where to stand lists places, and a click goes there", { text: DUEL }, async (me) => {
  await me.token("Pip").click();
  await me.token("Ogre").click();
  await me.press("Where to stand");
  await me.sees("#ruling", /Pip can hit Ogre from 12 places/);
  await me.page.locator(".places button").first().click();
  await me.press("Attack");
  await me.sees("#ruling .verdict", /^Pip can hit Ogre\./);
});

testOnBoth("matchups compare two rule sets, and pictures can be saved", { text: DUEL }, async (me) => {
  await me.press("Matchups");
  await me.page.getByLabel("Compare with").selectOption("wheel");
  await me.sees("dialog", /behemoth[^]*advantage/);
  await me.press("Mara vs Ogre");
  await me.press("Reach card");
  assert.match(String(await me.download(() => me.press("Save as SVG"))), /glaive \(short grip\)/);
  await me.press("Close");
  await me.press("File");
  assert.equal(String((await me.download(() => me.press("Save map as PNG"))).subarray(1, 4)), "PNG");
});

const NASTY = `<img src=x onerror="document.title='run'"> & </svg><b>`;

testOnBoth(
  "a name with HTML stays text everywhere",
  { text: `rules = "wheel"\n${DUEL.replace('"Ogre"', JSON.stringify(NASTY))}` },
  async (me) => {
    await me.token("Mara").click();
    await me.token(NASTY).click();
    await me.page.locator("figure > svg").waitFor();
    await me.token(NASTY).click();
    await soon(async () => assert.equal(await me.page.locator("#creature h2").innerText(), NASTY));
    await me.press("Reach card");
    await me.press("Close");
    await me.press("Matchups");
    await me.sees("dialog", /<img src=x/);
    assert.equal(await me.page.locator("img").count(), 0);
    assert.match(await me.page.title(), /^\w+ · Armspan$/);
  },
);

testOnBoth("a forced move says so, and does not pass to the next creature", { text: DUEL }, async (me) => {
  await me.token("Mara").click();
  await me.choose("Other kinds of move", "Forced");
  await me.drag([5.5, 1.5], [8.5, 1.5]);
  await me.sees("#move", /^Pip can move to 8,1/);
  await me.choose("Other kinds of move", "Forced");
  await me.drag([8.5, 1.5], [10.5, 1.5]);
  await me.sees("#move", /^Pip can be forced to 10,1/);
  await me.token("Ogre").click();
  await me.choose("Other kinds of move", "Forced");
  await me.drag([6, 6], [8, 6]);
  await me.sees("#move", /^Ogre can be forced to 7,5/);
});

testOnBoth(
  "on a small screen the verdict is brought into view",
  { text: DUEL, viewport: { width: 390, height: 800 } },
  async (me) => {
    await me.token("Mara").click();
    await me.token("Ogre").click();
    await me.sees("#ruling .verdict", /Mara can hit/);
    await soon(async () => {
      const { y, height } = await me.page.locator("#ruling .verdict").boundingBox();
      assert.ok(y + height < 800);
    });
  },
);
