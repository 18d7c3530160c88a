// Niche D20 and 2d10, as their players meet them. Each chance is worked out by hand from the game's dice.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DUEL, soon, testOnBoth } from "./harness.js";

const FIGURES = "#ruling .figures";
const SPEAR = readFileSync("examples/spear.toml", "utf8");

async function aim(me, attacker, target) {
  await me.page.locator(".roster button", { has: me.page.getByText(attacker, { exact: true }) }).click();
  await me.choose("Target", target);
}

const options = (me, name) => me.page.getByRole("combobox", { name, exact: true }).locator("option").allInnerTexts();
const gaits = (me) => me.page.locator("#ribbon :is(.segments button, option:not([value='']))").allInnerTexts();
const faces = (me, name, facing) =>
  soon(async () =>
    assert.equal((await me.token(name).getAttribute("aria-label")).match(/facing ([\w-]+)/)?.[1], facing),
  );

testOnBoth("a new encounter asks for the game, and the next remembers it", { text: DUEL }, async (me, { saved }) => {
  const game = (name) => me.page.getByRole("radio", { name });
  const startNew = () => me.press("File").then(() => me.press("New encounter…"));
  await startNew();
  await game(/^2d10/).check();
  await me.press("Start empty");
  await me.sees("#game", /^2d10$/);
  await saved(/rules = "wheel"\n(?![^]*game =)/);

  await startNew();
  await me.press("A charge across a ford");
  await me.sees("#game", /^Pathfinder/);
  await startNew();
  assert.ok(await game(/^2d10/).isChecked());
  await me.press("Close");

  await me.page.locator("#game").click();
  await game(/^Pathfinder, with the size chart/).click();
  await saved(/rules = "chart"[^]*game = "pathfinder"/);
  await game(/^Niche D20/).click();
  await me.press("Done");
  await me.sees("#game", /^Niche D20$/);
});

const fighter = (name, side, at) => `[[creature]]
name = "${name}"
side = "${side}"
size = "medium"
at = [${at}]
maneuver_before_size = 3
attacks = [{ name = "sword", bonus_before_size = 5, damage = "1d8" }]
`;
const CELLAR = `[map]\nsize = [12, 8]\n${fighter("Dr. Vale", "party", [3, 3])}${fighter("Pip", "party", [9, 3])}${fighter("Orc", "monsters", [4, 3])}`;

testOnBoth("a fight in Niche D20 is played in its words", { text: CELLAR }, async (me, { saved }) => {
  await me.token("Orc").click();
  assert.deepEqual(await soon(() => gaits(me)), ["Walk", "Shift", "Forced", "Tumble", "Jump", "Run"]);
  await me.press("Edit");
  await me.page.getByLabel("AC bonus before size", { exact: true }).pressSequentially("+5");
  await me.page.getByText("Defenses and maneuvers").click();
  await me.page.getByLabel("Physical save before size").fill("3");
  await me.page.getByLabel("Agility modifier").fill("0");
  assert.equal(await me.page.getByLabel("MSB before size").inputValue(), "+3");
  await me.press("Save");
  await saved(/ac_before_size = 15/);
  await saved(/maneuver_defense_before_size = 13/);

  // Equal bonuses, and a tie hits: 210 of 400.
  await aim(me, "Dr. Vale", "Orc");
  await me.sees("#ruling .verdict b", /^Dr\. Vale can hit Orc with sword\.$/);
  await me.sees(FIGURES, /Attack\s+\+5\s+AC bonus\s+\+5\s+To hit\s+52\.5%/);
  await me.page.locator(".options summary").click();
  assert.deepEqual((await options(me, "Overrule the cover")).slice(1, 4), ["No cover", "Soft cover", "Cover"]);
  await me.press("Maneuver");
  await me.sees(FIGURES, /MSB\s+\+3\s+Physical save\s+\+3\s+To succeed\s+52\.5%/);
  assert.ok(!(await options(me, "Maneuver")).includes("Bull rush"));
  await me.press("Attack");

  await aim(me, "Pip", "Orc");
  await me.sees(".charge", /20 ft to 5,3, 4 action points/);
  await me.drag([9.5, 3.5], [5.5, 3.5]);
  await me.sees("#move .verdict", /2 action points/);
  // 37 more pairs hit, less the 4 that an attacker's 1 or a defender's 20 decides.
  await me.sees(FIGURES, /with Dr\. Vale\s+Attack\s+\+5\s+AC bonus\s+\+3\s+To hit\s+60\.75%/);
  await me.press("written: read the rule flanking");
  await me.sees("dialog", /In Niche D20/);
  await me.press("Close");

  await me.token("Orc").click();
  await me.choose("Target", "Click a foe, or choose…");
  await me.sees(".threatened", /Safe shift|no shift/i);
});

testOnBoth("a spear meets a sword in 2d10", { text: SPEAR }, async (me, { saved }) => {
  await aim(me, "Sword", "Spear");
  await me.sees(".charge", /A charge is open.*provokes Spear/);
  await me.press("Charge");
  await me.stands("Sword", [5, 4]);
  await me.sees(FIGURES, /Roll\s+disadvantage/);
  await me.sees("#move .verdict", /[Pp]rovokes Spear/);
  await me.page.keyboard.press("n");
  // Equal bonuses, and 670 of 10,000 throws tie, which the defender wins.
  await me.sees(FIGURES, /Attack\s+\+3\s+Dodge\s+\+3\s+To hit\s+46\.65%/);
  assert.doesNotMatch(await me.page.locator(FIGURES).innerText(), /Flanking/);

  await me.drag([5.5, 4.5], [4.5, 3.5]);
  await faces(me, "Sword", "north-west");
  await me.sees(FIGURES, /Roll\s+disadvantage ×2/);
  await me.page.locator(".remedies button", { hasText: /^Turn/ }).click();
  await faces(me, "Sword", "south");
  await me.sees(FIGURES, /Attack\s+\+3\s+Dodge\s+\+3\s+To hit\s+46\.65%/);

  await me.page.locator(".roster button", { hasText: "Spear" }).click();
  await me.choose("Faces", "South");
  await aim(me, "Sword", "Spear");
  await me.sees(FIGURES, /Defense roll\s+disadvantage\s/);

  await me.press("Edit");
  await me.page.getByText("More about this attack").first().click();
  await me.page.getByLabel(/^Hand/).first().selectOption("left");
  await me.page.getByLabel("Weight").first().selectOption("light");
  await me.press("Save");
  await saved(/"longsword".*hand = "left"/);
  await saved(/"longsword".*weight = "light"/);
  await me.press("Reach card");
  assert.match(await me.page.locator("dialog .body > svg").textContent(), /Facing: levels of disadvantage/);
  await me.press("Close");
  await me.press("File");
  assert.equal(String(await me.download(() => me.press("Save map as SVG"))).match(/class="facing"/g).length, 2);
});

testOnBoth("a creature is turned by its handle, the keys and the buttons", { text: SPEAR }, async (me, { read }) => {
  const shade = (point) => me.paint("ground", point);
  const [ahead, behind] = [
    [5.2, 4.2],
    [3.2, 4.2],
  ];
  const bare = await shade(behind);
  const threatens = (front, back) =>
    soon(async () => assert.deepEqual([(await shade(ahead)) !== bare, (await shade(behind)) !== bare], [front, back]));
  await me.token("Spear").click();
  await threatens(true, false);
  await me.drag([5, 4.5], [2.5, 4.5]);
  await faces(me, "Spear", "west");
  await me.stands("Spear", [4, 4]);
  await threatens(false, true);
  await me.press("Undo");
  await soon(async () => assert.equal(await read(), SPEAR));

  for (const key of [",", ",", ",", "."]) await me.page.keyboard.press(key);
  await faces(me, "Spear", "north");
  await me.press("Turn left");
  await faces(me, "Spear", "north-west");
  await me.choose("Faces", "None: any way");
  await faces(me, "Spear", undefined);
  await threatens(true, true);

  await me.press("pf1");
  await me.page.locator(".handle").waitFor({ state: "detached" });
});

testOnBoth(
  "a finger turns a creature",
  { text: SPEAR, hasTouch: true, viewport: { width: 390, height: 800 } },
  async (me) => {
    const screen = await me.page.context().newCDPSession(me.page);
    const touch = (type, ...points) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    await me.token("Spear").tap();
    await me.page.locator(".handle").waitFor();
    await touch("touchStart", await me.pixel([5, 4.5]));
    await touch("touchMove", await me.pixel([6.5, 2.5]));
    await touch("touchEnd");
    await faces(me, "Spear", "north-east");
  },
);

const GIANT = `rules = "wheel"
map = { size = [14, 8] }
creature = [
  { name = "Pip", side = "party", size = "small", at = [1, 3], attacks = [{ name = "sword", length = 2 }] },
  { name = "Ogre", side = "monsters", size = "large", at = [8, 3] },
]
`;

testOnBoth("a charge is offered only at a wheel that it reaches", { text: GIANT }, async (me) => {
  await aim(me, "Pip", "Ogre");
  await me.sees(".charge", /A charge is open/);
  await me.choose("Wheel", "Head");
  await me.sees(".charge", /cannot charge/);
});

const RIDER = `map = { size = [8, 8] }
creature = [
  { name = "Horse", size = "large", at = [2, 2] },
  { name = "Knight", size = "medium", rides = "Horse" },
]
`;

testOnBoth("a rider's mount is no foe, though neither has a side", { text: RIDER }, async (me) => {
  await me.token("Knight").click();
  await me.page.mouse.click(...(await me.pixel([3, 3.6])));
  await me.sees("#creature h2", /^Horse$/);
});
