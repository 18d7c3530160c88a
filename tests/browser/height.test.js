import assert from "node:assert/strict";
import { soon, testOn, testOnBoth } from "./harness.js";

const YARD = `rules = "pf1"

[map]
size = [14, 10]
floors = [{ at = [5, 8], size = [1, 2], height = -20 }, { at = [2, 6], size = [1, 1], height = 3 }]

[[creature]]
name = "Imp"
side = "monsters"
size = "medium"
at = [2, 3]
fly_speed = 60
attacks = [{ name = "sting", bonus_before_size = 5, damage = "1d4" }]

[[creature]]
name = "Mara"
side = "party"
size = "medium"
at = [9, 3]
attacks = [{ name = "sword", bonus_before_size = 7, damage = "1d8+4" }]

[[creature]]
name = "Pip"
side = "party"
size = "small"
at = [2, 9]
`;

const ALOFT = YARD.replace("fly_speed = 60", "fly_speed = 60\nelevation = 20");

const tagged = (me, name, tag) =>
  soon(async () => assert.deepEqual(await me.token(name).locator(".tag").allInnerTexts(), tag ? [tag] : []));

testOnBoth("a low wall is drawn at the height typed, and erased", { text: YARD }, async (me, { saved, read }) => {
  const bare = await me.paint("ground", [6.08, 2.6]);
  await me.tool("Low wall");
  await me.page.getByLabel("Height", { exact: true }).fill("4 ft");
  await me.drag([6, 2], [6, 6]);
  await saved(/low_walls[^]*height = 4/);
  await soon(async () => assert.notEqual(await me.paint("ground", [6.08, 2.6]), bare));
  await me.tool("Floor");
  await soon(async () => assert.equal(await me.page.getByLabel("Height", { exact: true }).inputValue(), "3 ft"));
  await me.tool("Erase");
  await me.drag([6, 2], [6, 6]);
  await soon(async () => assert.doesNotMatch(await read(), /height = 4/));
});

testOn("served", "the ceiling is set, shown and cleared", { text: YARD }, async (me, { saved, read }) => {
  await me.tool("Ceiling");
  await me.page.getByLabel("Height above floor 0").fill("lofty");
  await me.press("Set the ceiling");
  await me.sees("dialog", /lofty/);
  await me.page.getByLabel("Height above floor 0").fill("15 ft");
  await me.press("Set the ceiling");
  await saved(/ceiling = 15/);
  await me.press("Ceiling at 15 ft");
  await me.press("Open the sky");
  await me.sees("#heights", /^$/);
  assert.doesNotMatch(await read(), /ceiling/);
});

testOnBoth("a flier's height changes during a drag, and one Undo takes all back", { text: YARD }, async (me) => {
  await me.token("Imp").click();
  await me.press("All foes' threat");
  const clear = await me.paint("ground", [12.2, 6.2]);
  await soon(async () => assert.notEqual(await me.paint("ground", [10.2, 4.2]), clear));
  await me.hold([2.5, 3.5], [6.5, 3.5]);
  await me.sees("#hint", /Change height with the wheel/);
  await me.page.mouse.wheel(0, -100);
  await me.sees(".altitude output", /^5 ft/);
  for (const key of ["PageUp", "+", "+", "-"]) await me.page.keyboard.press(key);
  await me.sees(".altitude output", /^15 ft/);
  // At this height the square beside Mara is unthreatened, and the fly speed gets there.
  await soon(async () => assert.equal(await me.paint("ground", [10.2, 4.2]), await me.paint("ground", [7.2, 1.2])));
  await me.page.mouse.up();
  await me.stands("Imp", [6, 3]);
  await tagged(me, "Imp", "↑15");
  await me.press("Undo");
  await me.stands("Imp", [2, 3]);
  await tagged(me, "Imp", null);
});

testOn("served", "fingers choose a flier's height", { text: YARD, hasTouch: true }, async (me) => {
  const higher = me.page.getByRole("button", { name: "Fly higher" });
  await me.token("Imp").tap();
  await higher.tap();
  await me.press("Go");
  await tagged(me, "Imp", "↑5");

  const screen = await me.page.context().newCDPSession(me.page);
  const touch = (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  const [end, { x, y }] = [await me.pixel([5.5, 3.5]), await higher.boundingBox()];
  await touch("touchStart", await me.pixel([2.5, 3.5]));
  await touch("touchMove", end);
  await me.sees("#hint", /5,3/);
  await touch("touchStart", end, [x + 10, y + 10]);
  await me.sees(".altitude output", /^10 ft/);
  await touch("touchEnd");
  await me.stands("Imp", [5, 3]);
  await tagged(me, "Imp", "↑10");
});

testOn("served", "a charge and a place to stand end at their height", { text: ALOFT }, async (me) => {
  await me.token("Imp").click();
  await me.token("Mara").click();
  await me.sees(".charge", /ending at a height of 5 ft/);
  await me.press("Charge");
  await tagged(me, "Imp", "↑5");
  await me.press("Undo");
  await tagged(me, "Imp", "↑20");
  await me.press("Where to stand");
  await me.page.locator("ol.places button", { hasText: "flying at 5 ft" }).first().click();
  await tagged(me, "Imp", "↑5");
  await me.press("Swap attacker and target");
  await me.sees("#ruling .figures", /up to a height of\s+\d+ ft/);
});

testOn("served", "a flier that is brought down lands on the floor that is there", { text: ALOFT }, async (me) => {
  await me.hold([2.5, 3.5], [2.5, 6.5]);
  await me.sees("#hint", /2,6/);
  for (let notch = 0; notch < 5; notch++) await me.page.keyboard.press("PageDown");
  await me.sees(".altitude output", /^3 ft/);
  await me.page.mouse.up();
  await tagged(me, "Imp", "↑3");
  await me.page.locator("#move .verdict.yes").waitFor();
});

const LONG_STING = YARD.replace('"sting",', '"sting", reach = 10,').replace("[2, 3]", "[8, 3]");

testOn("served", "a flier is offered a place beyond its target's reach", { text: LONG_STING }, async (me) => {
  await me.token("Imp").click();
  await me.token("Mara").click();
  await me.press("Where to stand");
  await me.sees(".beyond", /cannot be hit back, flying at 5 ft/);
  await me.page.locator(".beyond button").click();
  await me.stands("Imp", [7, 3]);
  await tagged(me, "Imp", "↑5");
});

testOn("served", "a jump shows its check, and a fall its dice", { text: YARD }, async (me) => {
  await me.token("Pip").click();
  await me.choose("Other kinds of move", "Jump");
  await me.drag([2.5, 9.5], [6.5, 9.5]);
  await me.sees("#move .figures", /Acrobatics at \d,9\s+DC 5/);
  await me.choose("Other kinds of move", "Jump");
  await me.drag([6.5, 9.5], [5.5, 9.5]);
  await me.sees("#move .figures", /Falling damage\s+2d6/);
  await tagged(me, "Pip", "↓20");
});

testOn("served", "the form gives a creature wings", { text: YARD }, async (me, { saved }) => {
  await me.token("Mara").click();
  await me.press("Edit");
  await me.page.getByText("Space and movement").click();
  await me.page.getByLabel("Fly speed").fill("40");
  await me.page.getByLabel("Climb speed").fill("15");
  await me.press("Save");
  await saved(/fly_speed = 40/);
  await saved(/climb_speed = 15/);
  await me.sees(".altitude output", /^0 ft/);
});
