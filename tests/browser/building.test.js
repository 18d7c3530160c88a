import assert from "node:assert/strict";
import { DUEL, soon, testOn, testOnBoth } from "./harness.js";

const ROOM = DUEL.replace(
  "doors =",
  "walls = [[[9, 1], [9, 9]]]\nfloors = [{ at = [10, 6], size = [3, 1], height = 5 }]\ndoors =",
);
const RATS = `${DUEL}\n[[creature]]\nname = "Rat"\nsize = "tiny"\nat = [1, 1]\ncount = 3\n`;
const BLOCK = "Mire giant\nCE Large humanoid\nAC 17\nMelee glaive +9 (2d8+7 plus poison)\nSpace 10 ft.; Reach 10 ft.";

const input = (me, label) => me.page.getByLabel(label, { exact: true }).last();
const holds = (me, label, value) => soon(async () => assert.equal(await input(me, label).inputValue(), value));
const twice = (me, name) => me.page.getByRole("button", { name }).last().dblclick();
/** The encounter's text without its layout. */
const has = (read, text) => soon(async () => assert.ok((await read()).replace(/\s/g, "").includes(text), await read()));

testOn("served", "a line replaces a stretch, and the eraser takes part", { text: ROOM }, async (me, { read }) => {
  await me.tool("Window");
  await me.drag([9, 2], [9, 4]);
  await has(read, "walls=[[[9,1],[9,2]],[[9,4],[9,9]]]");
  await me.tool("Door");
  await me.drag([9, 3], [9, 5]);
  await has(read, "windows=[[[9,2],[9,3]]]");
  await me.tool("Erase");
  await me.drag([9.1, 5.9], [8.9, 8.1]);
  await has(read, "walls=[[[9,1],[9,2]],[[9,5],[9,6]],[[9,8],[9,9]]]");
  await me.drag([11.4, 6.5], [11.6, 6.5]);
  await has(read, "floors=[{at=[10,6],size=[1,1],height=5},{at=[12,6],size=[1,1],height=5}]");
});

testOnBoth(
  "a weapon's name and its wielder's size fill in its figures",
  { text: `rules = "wheel"\n${DUEL}` },
  async (me, { read }) => {
    await me.token("Mara").click();
    await me.press("Edit");
    await input(me, "Attack").fill("mwk longbow");
    await holds(me, "Range increment", "100");
    await holds(me, "Length", "");
    assert.ok(await input(me, "Ranged").isChecked());
    await input(me, "Attack").fill("Old Faithful");
    await holds(me, "Length", "6");
    await input(me, "Attack").fill("+1 flaming longspear");
    await holds(me, "Length", "8");
    await me.choose("Size", "Large");
    await holds(me, "Length", "16");
    await me.press("Save");
    await has(read, 'name="+1flaminglongspear",reach_weapon=true,length=16,bonus_before_size=7,damage="1d10+4"');
    await has(read, "length_estimated=true");
  },
);

const OWN_LENGTH = `rules = "wheel"\n${DUEL.replace("length = 6", "length = 7")}`;

testOn(
  "served",
  "another weapon brings its figures, but for one just typed",
  { text: OWN_LENGTH },
  async (me, { read }) => {
    const rename = async (name) => {
      await me.press("Edit");
      await input(me, "Attack").fill(name);
      await me.press("Save");
    };
    await me.token("Mara").click();
    await rename("+1 glaive");
    await has(read, '{name="+1glaive",reach_weapon=true,length=7,');
    await rename("Unarmed strike");
    await has(read, '{name="Unarmedstrike",bonus_before_size=7,damage="1d10+4",unarmed=true}');
    await me.press("Undo");
    await rename("dagger");
    await has(read, '{name="dagger",length=1,');
    await me.press("Edit");
    await me.press("Add an attack");
    await input(me, "Length").fill("5");
    await input(me, "Attack").fill("ranseur");
    await input(me, "Attack").press("Enter");
    await has(read, '{name="ranseur",reach_weapon=true,length=5}');
  },
);

testOn(
  "served",
  "a house rule is refused if bad, and goes if put back",
  { text: DUEL },
  async (me, { saved, read }) => {
    const type = (text) =>
      input(me, "sizes.huge.attack")
        .fill(text)
        .then(() => me.page.keyboard.press("Tab"));
    await me.press("House rules");
    const usual = await input(me, "sizes.huge.attack").inputValue();
    await type("-7");
    await saved(/sizes.huge.attack = -7/);
    for (const bad of ["lots", "2.5", "1e99", "0x10"]) {
      await type(bad);
      await me.sees("li .refusal", new RegExp(`^sizes.huge.attack cannot be "${bad}"; it must be a whole number`));
      await holds(me, "sizes.huge.attack", bad);
    }
    await saved(/sizes.huge.attack = -7/);
    await type(usual);
    await soon(async () => assert.doesNotMatch(await read(), /sizes/));
    await soon(async () => assert.equal(await me.page.locator("li .refusal").count(), 0));
  },
);

testOn("served", "one creature is split off a count, in one step", { text: RATS }, async (me, { saved, read }) => {
  await me.token("Rat").click();
  await twice(me, "Split one off");
  await me.sees("#creature h2", /Rat 2/);
  await saved(/count = 2[^]*name = "Rat 2"/);
  await me.press("Undo");
  await soon(async () => assert.equal(await read(), RATS));
});

testOn("served", "a double click adds once, whichever the way", { text: DUEL }, async (me, { read }) => {
  // The first click's change is held up until the second has landed.
  const add = async (name) => {
    let resolve;
    const promise = new Promise((done) => (resolve = done));
    await me.page.route("**/*", (route) => promise.then(() => route.continue()));
    await twice(me, name);
    resolve();
    await me.page.unrouteAll({ behavior: "wait" });
  };
  await me.press("Add a creature");
  await add(/^Wolf/);
  await me.press("Write your own…");
  await input(me, "Name").fill("Tam");
  await add("Save");
  await me.sees("#creature h2", /Tam/);
  await me.press("Add a creature");
  await me.page.getByLabel("Or paste a stat block").fill(BLOCK);
  await add("Read it");
  await me.sees("dialog h2", /Imported/);
  await me.press("Done");
  await me.drop("herd.csv", "Name,Size\nYak,Large\nEwe,Small\n");
  await me.sees("dialog", /Add all 2/);
  await add("Add all 2");
  await me.sees("#creature h2", /Ewe/);
  await me.press("Done");
  await add("Duplicate");
  await me.sees("#creature h2", /Ewe 2/);
  await me.sees(".saved", /^Saved/);
  const names = [...(await read()).matchAll(/^name = "(.*)"/gm)].map((found) => found[1]);
  assert.deepEqual(names, ["Mara", "Ogre", "Pip", "Wolf", "Tam", "Mire giant", "Yak", "Ewe", "Ewe 2"]);
});

const ODD = `house.minimum_damage = 2\n${DUEL.replace('"Pip"', '"Pip`i`n"')}elevation = -5\n`;

testOn("served", "the engine's quoted words are shown as code, and stay text", { text: ODD }, async (me) => {
  const shows = async (selector, word) => {
    await me.page.locator(`${selector} code`).getByText(word, { exact: true }).first().waitFor({ state: "attached" });
    const text = await me.page.locator("body").textContent();
    assert.doesNotMatch(text.replaceAll("Pip`i`n", ""), /`|armspan [a-z]| --[a-z]/);
  };
  await me.token("Pip`i`n").click();
  await shows("#panel", "elevation");
  await me.sees("#creature h2", /Pip`i`n/);
  await me.press("Edit");
  await input(me, "Speed").fill("<b>fast</b>");
  await me.press("Save");
  await shows("dialog .refusal", "<b>fast</b>");
  await me.press("Close");
  await me.press("Throw it away");
  await me.press("House rules (1)");
  await shows("dialog", "minimum_damage");
  await me.press("Close");
  await me.press("Matchups");
  await shows("dialog", "chart");
  await me.press("Close");
  await me.drop("bad.toml", "[house]\nzzzzzz = 1\n");
  await shows("#notice", "zzzzzz");
  await me.paste(BLOCK);
  await shows("dialog .warnings", "wheel");
});
