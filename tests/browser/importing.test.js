import assert from "node:assert/strict";
import { DUEL, soon, testOnBoth } from "./harness.js";

const BLOCK = `Marsh Lurker CR 4
XP 1,200
N Large aberration
DEFENSE
AC 17, touch 9, flat-footed 17 (+8 natural, –1 size)
OFFENSE
Speed 20 ft.
Melee tongue +8 (1d8+5)
Space 10 ft.; Reach 10 ft. (20 ft. with tongue)
`;

testOnBoth("a pasted stat block becomes a creature", { text: DUEL }, async (me, { saved }) => {
  await me.paste(BLOCK);
  await me.sees("#creature h2", /Marsh Lurker/);
  await saved(/name = "Marsh Lurker"\nside = "monsters"[^]*name = "tongue", reach = 20/);
});

testOnBoth("a dropped bestiary is searched, in the encoding that the user names", { text: DUEL }, async (me) => {
  const table = "Name;Size;Reach\nPlough ox;Large;5 ft.\nFée;Tiny;0\nMire giant;Huge;15 ft.\n";
  await me.drop("beasts.csv", [...Buffer.from(table, "latin1")]);
  await me.press("Read it");
  await me.page.getByLabel("Search creatures").fill("fée");
  await me.page.keyboard.press("Enter");
  await me.press("Done");
  await me.sees("#creature", /Fée[^]*Tiny/);
  await me.sees("#roster", /Creatures \(4\)/i);
});

const HERD = "Name,Size\n牛 Ox,Large\nOx calf,Medium\nMire giant,Huge\n";

testOnBoth(
  "a bestiary stays open beside the ready-made creatures, and outlasts a reload",
  { text: DUEL },
  async (me) => {
    const tile = (shelf, name) => me.page.getByRole("region", { name: shelf }).getByRole("button", { name }).first();
    await me.drop("herd.csv", HERD);
    await tile("herd.csv", "Mire giant").dblclick();
    await tile("Ready-made", "Goblin").click();
    await me.sees("dialog [role=status]", /^Added Mire giant, Goblin\.$/);
    await me.page.reload();
    await me.press("Add a creature");
    await me.page.getByLabel("Search creatures").fill("ox");
    await me.press("Add these 2");
    await me.sees("#roster", /Creatures \(7\)[^]*牛 Ox[^]*Ox calf/i);
    await me.page.reload();
    await me.press("Add a creature");
    await me.press("Forget it");
    await me.page.getByRole("region", { name: "herd.csv" }).waitFor({ state: "detached" });
  },
);

const FAR = `map = { size = [120, 120] }\ncreature = [{ name = "Mara", size = "medium", at = [100, 100] }]`;

testOnBoth("a pasted creature lands in view, and the map stays where it is", { text: FAR }, async (me) => {
  const before = await me.pixel([100, 100]);
  await me.paste(BLOCK);
  await me.stands("Marsh Lurker", "(9|10)\\d,(9|10)\\d");
  assert.deepEqual(await me.pixel([100, 100]), before);
});

testOnBoth("a GIF is a picture", { text: DUEL }, async (me) => {
  await me.drop("dot.gif", Buffer.from("R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=", "base64"));
  await me.groundIs("255,0,0,255");
});

testOnBoth(
  "a dropped map brings its walls and picture, which survive a reload",
  { text: DUEL },
  async (me, { saved }) => {
    const image = await me.page.evaluate(() => {
      const canvas = document.createElement("canvas");
      Object.assign(canvas.getContext("2d"), { fillStyle: "#123456" }).fillRect(0, 0, 300, 150);
      return canvas.toDataURL().split(",")[1];
    });
    const point = (x, y) => ({ x, y });
    const resolution = { map_origin: point(0, 0), map_size: point(20, 10), pixels_per_grid: 15 };
    const portals = [{ bounds: [point(9, 4), point(9, 5)], closed: false }];
    await me.drop(
      "crypt.dd2vtt",
      JSON.stringify({ format: 0.3, resolution, line_of_sight: [[point(9, 0), point(9, 4)]], portals, image }),
    );
    await me.press("Read the open doors as windows");
    await saved(/size = \[20, 10\][^]*windows = /);
    await me.page.getByRole("button", { name: "Read the open doors as windows" }).waitFor({ state: "detached" });
    await me.page.reload();
    await me.stands("Pip", [5, 1]);
    const middle = () => document.getElementById("ground").getContext("2d").getImageData(700, 420, 40, 40).data.join();
    await soon(async () => assert.match(await me.page.evaluate(middle), /18,52,86,255/));
  },
);

testOnBoth("the wrong kind of file is named for what it is", { text: DUEL }, async (me) => {
  await me.drop("rules.pdf", "%PDF-1.7\n");
  await me.sees("#notice", /rules\.pdf.*PDF/);
});

testOnBoth("a dropped picture is laid under the map that is there", { text: DUEL }, async (me, { saved }) => {
  await me.drop("field.png", [...(await me.page.screenshot({ clip: { x: 0, y: 0, width: 14, height: 10 } }))]);
  await me.sees("dialog", /covers the whole map of 14 x 10/);
  await saved(/# My own comment[^]*doors = [^]*image = "map-[\w-]+\.png"/);
});

testOnBoth("files that are dropped together are taken one at a time", { text: DUEL }, async (me, { read }) => {
  const map = async (x, colour) => {
    const resolution = { map_origin: { x: 0, y: 0 }, map_size: { x, y: 10 }, pixels_per_grid: 15 };
    return JSON.stringify({ format: 0.3, resolution, image: (await me.picture(colour)).toString("base64") });
  };
  const [first, second] = [await map(20, "#0f0"), await map(30, "#00f")];
  await me.drop("field.png", await me.picture("#f00"), "bad.toml", "[", "a.dd2vtt", first, "b.dd2vtt", second);
  await me.groundIs("0,255,0,255");
  await me.page.waitForTimeout(500);
  assert.equal(await me.page.locator("dialog").count(), 1);
  await me.press("Done");
  await me.groundIs("0,0,255,255");
  await me.page.locator("dialog").getByText("Undo").click();
  await me.groundIs("255,0,0,255");
  await me.press("Done");
  await me.sees("#notice", /^bad\.toml/);
  assert.match(await read(), /size = \[20, 10\]/);
});
