import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { soon, testOn, testOnBoth } from "./harness.js";

const LAIR = readFileSync("examples/lair.toml", "utf8");
const [VERDICT, CLEAR] = ["#ruling .verdict", "0,0,0,0"];
const [RED, PURPLE, GREY] = ["184,52,42,255", "116,71,159,255", "95,102,112,255"];

const point = async (me, at) => me.page.mouse.move(...(await me.pixel(at)));
const click = async (me, at) => me.page.mouse.click(...(await me.pixel(at)));
const marked = (me, at, colour) => soon(async () => assert.equal(await me.paint("marks", at), colour));

testOnBoth("the dragon of the lair aims its cone", { text: LAIR }, async (me, { saved }) => {
  await me.token("Red dragon").click();
  await me.press("breath: 50 ft cone");
  await me.sees(VERDICT, /A cone of 50 ft .* catches Knight/);
  await point(me, [15, 13]);
  await me.sees(VERDICT, /toward 15,13 catches no one/);
  await marked(me, [9, 7.5], CLEAR);
  await click(me, [8, 8]);
  await me.sees(VERDICT, /toward 8,8 catches Knight/);
  await marked(me, [9, 7.5], RED);
  await me.page.locator("#ruling .badge").first().click();
  await me.sees("dialog", /grid intersection/);
  await me.page.keyboard.press("Escape");
  await me.page.locator("dialog").waitFor({ state: "detached" });

  await me.page.getByLabel("Size", { exact: true }).press("Escape");
  await marked(me, [9, 7.5], CLEAR);
  await me.press("Edit");
  await me.page.locator("dialog").getByLabel("Name", { exact: true }).first().fill("Ember");
  await me.page.keyboard.press("Enter");
  await saved(/Ember[^]*shape = "cone"/);
});

testOnBoth("a burst follows the pointer until it is pinned", { text: LAIR }, async (me) => {
  const bare = await me.paint("ground", [2.5, 11.5]);
  await me.press("Area");
  await point(me, [2.2, 11.8]);
  await me.sees(VERDICT, /A burst of 20 ft from 2,12 catches no one/);
  await soon(async () => assert.notEqual(await me.paint("ground", [2.5, 11.5]), bare));
  await click(me, [9, 9]);
  await me.sees(VERDICT, /from 9,9 catches Knight and Wizard \(with cover\)/);
  await point(me, [2, 2]);
  await me.page.getByLabel("Size", { exact: true }).fill("10");
  await me.sees(VERDICT, /A burst of 10 ft from 9,9 catches Knight\./);
  assert.equal(await me.paint("ground", [2.5, 11.5]), bare);

  await me.page.getByLabel("Origin's height").fill("30");
  await me.sees("#ruling .reasons", /Knight escapes: it is too low/);
  await marked(me, [9.5, 7 - 0.38], GREY);
  await me.page.getByLabel("Size", { exact: true }).fill("2");
  await me.sees("#ruling .refusal", /takes in no square/);
  await me.page.getByLabel("Size", { exact: true }).fill("10");
  await me.press("Pinned");
  await point(me, [3, 3]);
  await me.sees(VERDICT, /from 3,3/);
  await me.page.keyboard.press("Escape");
  await me.page.getByRole("button", { name: "Select", pressed: true }).waitFor();
});

testOnBoth("the best aim spares the wizard's allies", { text: LAIR }, async (me) => {
  await me.token("Wizard").click();
  await me.page.keyboard.press("c");
  await click(me, [12, 7]);
  await me.sees(VERDICT, /Knight \(an ally\) and Red dragon/);
  await marked(me, [9, 7.5], PURPLE);
  await me.press("Best aim");
  await me.sees(VERDICT, /catches Red dragon\./);
  await marked(me, [9, 7.5], CLEAR);
  await marked(me, [17, 6.5], RED);
});

const SKY = `rules = "chart"
map.size = [16, 10]
creature = [
  { name = "Dragon", side = "foes", size = "large", at = [2, 4], elevation = 30, fly_speed = 200 },
  { name = "Knight", side = "party", size = "medium", at = [9, 5] },
  { name = "Squire", side = "party", size = "medium", at = [11, 5] },
  { name = "Orc", side = "foes", size = "medium", at = [13, 5] },
]`;

testOnBoth("a dragon in the air points its line at the ground", { text: SKY }, async (me) => {
  await me.token("Dragon").click();
  await me.page.keyboard.press("c");
  await me.press("Line");
  await me.page.getByLabel("Size", { exact: true }).fill("80");
  await click(me, [10, 5]);
  await me.sees("#ruling .reasons", /Squire escapes: it is too low/);
  await me.page.getByLabel("To height").fill("0");
  await me.sees(VERDICT, /at 30 ft, toward 10,5, at 0 ft, catches Knight\./);
  await marked(me, [9, 5.5], RED);
});

testOnBoth("an aura surrounds a creature, in the game's words", { text: SKY }, async (me) => {
  await me.press("Area");
  await me.page.getByRole("button", { name: "Radius", pressed: true }).waitFor();
  await me.press("Aura");
  await me.sees("#hint", /An aura surrounds its caster/);
  await click(me, [13.5, 5.5]);
  await me.sees(VERDICT, /A burst of 20 ft round Orc catches Knight \(with soft cover\) and Squire\./);
  await marked(me, [9, 5.5], RED);
  await me.page.getByLabel("Size", { exact: true }).fill("15");
  await me.sees(VERDICT, /round Orc catches Squire\./);
  await marked(me, [9, 5.5], CLEAR);
});

const PHONE = { text: LAIR, hasTouch: true, viewport: { width: 390, height: 800 } };

testOn("served", "a finger chooses a caster and sweeps its cone", PHONE, async (me) => {
  await me.page.getByRole("button", { name: "Area", exact: true }).tap();
  await me.page.getByRole("button", { name: "Cone" }).tap();
  await me.sees("#hint", /A cone starts at its caster/);
  await me.page.touchscreen.tap(...(await me.pixel([15.5, 6.5])));
  await me.sees("#hint", /Point the cone/);

  const screen = await me.page.context().newCDPSession(me.page);
  const touch = (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  await touch("touchStart", await me.pixel([15, 12]));
  await touch("touchMove", await me.pixel([9, 8]));
  await me.sees(VERDICT, /toward 9,8/);
  await touch("touchEnd");
  await me.sees("#hint", /Pinned/);
  await me.page.touchscreen.tap(...(await me.pixel([18, 11])));
  await me.sees(VERDICT, /toward 18,11/);
});
