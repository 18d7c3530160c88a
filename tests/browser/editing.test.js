import assert from "node:assert/strict";
import { DUEL, soon, testOnBoth } from "./harness.js";

testOnBoth(
  "one click changes a creature or a door, and undo takes each back",
  { text: DUEL },
  async (me, { saved, read }) => {
    await me.token("Mara").click();
    const clicks = [
      ["Short grip", /grip = "short"/],
      ["Prone", /conditions = \["prone"\]/],
      ["Higher", /elevation = 5/],
      ["Long arm", /name = "long arm", reach = 5/],
      ["Larger", /grow = 1/],
      ["Stow glaive", /ready = false/],
      ["Open the door at 12,1", /open = true/],
      ["pf1", /rules = "pf1"/],
    ];
    for (const [name, written] of clicks) await me.press(name).then(() => saved(written));
    await saved(/# My own comment[^]*at = \[3, 5\] # by the well/);
    for (let step = 0; step < clicks.length; step++) await me.press("Undo");
    await soon(async () => assert.equal(await read(), DUEL));
    await me.press("Redo");
    await saved(/grip = "short"/);
  },
);

testOnBoth(
  "a creature is added from a preset or a form",
  { text: `rules = "wheel"\n${DUEL}` },
  async (me, { saved }) => {
    await me.press("Add a creature");
    await me.page.keyboard.type("ogr\n");
    await me.sees("#creature h2", /Ogre 2/);
    assert.equal(await me.page.locator(".alarm").count(), 0);
    await me.press("Write your own…");
    await me.page.getByLabel("Name", { exact: true }).fill("Tam");
    await me.page.getByLabel("Height", { exact: true }).fill("tallish");
    await me.press("Add an attack");
    await me.page.getByLabel("Attack", { exact: true }).fill("ranseur");
    await me.press("Save");
    await me.sees("dialog .refusal", /^tallish is not a length/);
    await me.page.getByLabel("Height", { exact: true }).fill(`5'6"`);
    await me.press("Save");
    await saved(/name = "Tam"[^]*height = 5.5[^]*name = "ranseur", reach_weapon = true/);
    await me.press("Edit");
    await me.page.getByLabel("Name", { exact: true }).fill("Tamsin");
    await me.press("Save");
    await me.sees("#creature h2", /Tamsin/);
  },
);

testOnBoth("walls and terrain are drawn and erased", { text: DUEL }, async (me, { saved, read }) => {
  await me.tool("Wall");
  await me.drag([4.9, 3.1], [5.1, 8.9]);
  await saved(/walls = \[\[\[5, 3\], \[5, 9\]\]\]/);
  await me.tool("Difficult");
  await me.drag([8.5, 8.5], [9.5, 8.5]);
  await saved(/difficult = \[\[8, 8\], \[9, 8\]\]/);
  await me.tool("Floor");
  await me.drag([10.5, 5.5], [11.5, 6.5]);
  await saved(/at = \[10, 5\], size = \[2, 2\], height = 3/);
  await me.press("Select");
  await me.token("Mara").click();
  await me.token("Ogre").click();
  await me.sees("#ruling", /total cover/);
  await me.tool("Erase");
  await me.drag([4.5, 8.5], [8.5, 8.5]);
  await saved(/difficult = \[\[9, 8\]\]/);
  assert.match(await read(), /walls = \[\[\[5, 3\], \[5, 8\]\]\]/);
});

testOnBoth("a house rule is set, cited and reset", { text: DUEL }, async (me, { saved }) => {
  await me.press("House rules");
  await me.page.getByRole("checkbox", { name: "second_diagonal" }).click();
  await saved(/second_diagonal = false/);
  await me.press("Close");
  await me.token("Mara").click();
  await me.sees("#ruling", /threatens 12 squares[^]*house/);
  await me.press("House rules (1)");
  await me.press("Reset second_diagonal");
  await me.sees("#ruling", /threatens 16 squares/);
});

testOnBoth("the keyboard alone selects, targets, moves, draws and undoes", { text: DUEL }, async (me, { saved }) => {
  const keys = async (...names) => {
    for (const name of names) await me.page.keyboard.press(name).then(me.settled);
  };
  const tabTo = async (name) => {
    for (let tabs = 0; (await me.page.evaluate(() => document.activeElement.dataset.name)) !== name; tabs++) {
      assert.ok(tabs < 60, `Tab never gets to ${name}`);
      await keys("Tab");
    }
  };
  await tabTo("Mara").then(() => keys("Enter"));
  await tabTo("Ogre").then(() => keys("Enter"));
  await me.sees("#ruling", /Mara can hit Ogre/);
  await keys("ArrowLeft", "ArrowLeft");
  await me.sees("#hint", /10 ft.*Ogre/);
  await keys("Enter");
  await me.stands("Mara", [1, 5]);
  await me.sees("#ruling", /Mara cannot hit Ogre/);
  await keys("Control+z");
  await me.stands("Mara", [3, 5]);
  await keys("w", "Enter", "ArrowUp", "ArrowUp", "Enter");
  await saved(/walls = /);
});

testOnBoth(
  "a finger drags a creature, and two zoom",
  { text: DUEL, hasTouch: true, viewport: { width: 820, height: 1180 } },
  async (me) => {
    const screen = await me.page.context().newCDPSession(me.page);
    const touch = (type, ...points) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await touch("touchStart", await me.pixel([5.5, 1.5]));
    await touch("touchMove", await me.pixel([8.5, 2.5]));
    await touch("touchEnd");
    await me.stands("Pip", [8, 2]);
    const width = async () => (await me.pixel([1, 0]))[0] - (await me.pixel([0, 0]))[0];
    const before = await width();
    await touch("touchStart", [400, 500], [500, 500]);
    await touch("touchMove", [350, 500], [550, 500]);
    await touch("touchEnd");
    await soon(async () => assert.equal(Math.round((await width()) / before), 2));
  },
);

testOnBoth("the size buttons step from the size that effects have made", { text: DUEL }, async (me) => {
  await me.token("Pip").click();
  for (const [name, size] of [
    ["Enlarge", /Medium/],
    ["Larger", /Large/],
    ["Resized", /Medium/],
    ["Enlarge", /Small/],
  ]) {
    await me.press(name);
    await me.sees("#creature header p", size);
  }
});

testOnBoth(
  "conditions and traits are added from a list, and show on the token",
  { text: DUEL },
  async (me, { saved }) => {
    await me.token("Mara").click();
    await me.choose("Add a condition or trait", "Shaken");
    await me.sees('[data-name="Mara"] .states', /^shaken$/);
    await me.choose("Add a condition or trait", "Combat reflexes");
    await me.press("Flat-footed");
    await saved(/conditions = \["shaken", "flat_footed"\]\ntraits = \["combat_reflexes"\]/);
    await me.drag([3.5, 5.5], [5.5, 1.5]);
    await me.sees('.sharing[data-name="Mara"] .states', /^shak \+1$/);
    assert.match(await me.token("Mara").getAttribute("aria-label"), /shaken, flat-footed/);
    await me.press("Shaken");
    await saved(/conditions = \["flat_footed"\]/);
  },
);

testOnBoth(
  "the form writes the keys of a whole round, and keeps those that it does not show",
  { text: DUEL.replace("length = 6", 'length = 6, grip = "short", ready = false') },
  async (me, { saved }) => {
    await me.token("Mara").click();
    await me.press("Edit");
    await me.page.getByText("Defenses and maneuvers").click();
    await me.page.getByText("Traits and conditions").click();
    await me.page.getByText("More about this attack").click();
    await me.press("Add an effect");
    await me.choose("Add to CMD against one maneuver", "Trip");
    await me.choose("Add to Traits", "Gang up");
    await me.page.getByLabel("Provokes").selectOption("yes");
    const typed = {
      "Touch AC before size": "12",
      "CMD before size": "19",
      Trip: "4",
      Effect: "lunge",
      "Adds to AC": "-2",
    };
    for (const [label, text] of Object.entries(typed)) await me.page.getByLabel(label, { exact: true }).fill(text);
    for (const label of ["Lance", "Reach on its own turn only"]) await me.page.getByLabel(label).check();
    await me.press("Save");
    const keys = [
      /touch_ac_before_size = 12/,
      /maneuver_defense_before_size = 19/,
      /trip = 4/,
      /traits = \["gang_up"\]/,
      /grip = "short", ready = false/,
      /provokes = true, lance = true/,
      /name = "lunge", ac = -2, own_turn = true/,
    ];
    for (const written of keys) await saved(written);
  },
);

testOnBoth("a grip is offered only by a rule set that has one", { text: DUEL }, async (me) => {
  await me.token("Mara").click();
  await me.sees("#creature", /Short grip/);
  await me.press("pf1");
  await soon(async () => assert.doesNotMatch(await me.page.locator("#creature").innerText(), /grip/));
});

const EFFECTS = `${DUEL}effects = [{ name = "Enlarge Person", grow = 1, attack = 1 }, { name = "blessing", ac = 2 }]\n`;

testOnBoth("a named effect outlasts a size button and being switched off", { text: EFFECTS }, async (me, { saved }) => {
  await me.token("Pip").click();
  await me.press("Smaller");
  await me.sees("#creature header p", /Small/);
  await me.press("Blessing");
  await saved(/"Enlarge Person", grow = 1, attack = 1, off = true }[^]*"blessing", ac = 2, off = true/);
  await me.press("Blessing");
  await saved(/"blessing", ac = 2 }/);
});

testOnBoth("Delete removes the selected creature, and not the one with the focus", { text: DUEL }, async (me) => {
  await me.token("Mara").click();
  await me.token("Ogre").focus();
  await me.page.keyboard.press("Delete");
  await me.sees("#notice", /Removed Mara/);
});
