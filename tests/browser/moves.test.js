// A move on the page is the one that was shown, and one step of the history.

import assert from "node:assert/strict";
import { soon, testOnBoth } from "./harness.js";

const fight = (creatures, map = "") =>
  `game = "pathfinder"\ncreature = [${creatures}]\n[map]\nsize = [12, 9]\n${map}\n`;
const pip = (more) => `{ name = "Pip", side = "party", size = "medium", ${more} }`;
const orc = (at) => `{ name = "Orc", side = "monsters", size = "medium", at = [${at}] }`;

/** One undo brings the whole file back. */
async function undoesAtOnce(me, { read }, text, button = "Take it back") {
  await soon(async () => assert.notEqual(await read(), text));
  await (button ? me.press(button) : me.page.keyboard.press("Control+z"));
  await soon(async () => assert.equal(await read(), text));
}

async function whereToStand(me, name) {
  await me.token(name).click();
  await me.token("Orc").click();
  await me.press("Where to stand");
}

const PASSING = fight([pip("at = [2, 4]"), orc([4, 3])]);

testOnBoth("a drop on a square that is shaded safe goes the safe way", { text: PASSING }, async (me) => {
  await me.hold([2.5, 4.5], [6.5, 4.5]);
  await me.sees("#hint", /6,4 for 25 ft, 1 move\. Provokes no one/);
  await me.page.mouse.up();
  await me.sees("#move .verdict", /6,4 for 25 ft, 1 move\. Provokes no one/);
});

const ENGAGED = fight([pip("at = [3, 3]"), orc([4, 3])]);

testOnBoth("a drop on a square that only a step makes safe is a step", { text: ENGAGED }, async (me) => {
  await me.drag([3.5, 3.5], [2.5, 3.5]);
  await me.sees("#move .verdict", /as a 5-ft step\. Provokes no one/);
});

const CLOSET = fight(
  [pip(`at = [0, 1], attacks = [{ name = "pike", reach_weapon = true, grip = "long" }]`), orc([3, 0])],
  "walls = [[[2, 0], [2, 1]], [[4, 0], [4, 3]], [[0, 2], [4, 2]], [[0, 1], [3, 1]]]",
);

testOnBoth("a change of grip and the move with it are taken back together", { text: CLOSET }, async (me, file) => {
  await whereToStand(me, "Pip");
  await me.page.locator(".places button", { hasText: "short grip" }).first().click();
  await file.saved(/at = \[2, 1\].*grip = "short"/);
  await undoesAtOnce(me, file, CLOSET);
});

const HORSE = `{ name = "Horse", side = "party", size = "large", at = [5, 5] }`;
const RIDING = fight([pip(`at = [5, 5], rides = "Horse"`), HORSE]);

testOnBoth("dismounting and the step aside are taken back together", { text: RIDING }, async (me, file) => {
  await me.token("Pip").click();
  await me.press("Dismount");
  await file.saved(/"medium", at = \[(?!5, 5)/);
  await undoesAtOnce(me, file, RIDING, null);
});

const ALOFT = fight([pip("at = [1, 1], flies = true, elevation = 20"), orc([4, 1])]);

testOnBoth("a flier's height and its move are taken back together", { text: ALOFT }, async (me, file) => {
  await whereToStand(me, "Pip");
  await me.page.locator("ol.places button").first().click();
  await file.saved(/at = \[3, \d\], flies = true, elevation = 5\b/);
  await undoesAtOnce(me, file, ALOFT);
});

const CORRIDOR = fight(
  [`{ name = "Ogre", side = "party", size = "large", reach = 5, at = [0, 3] }`, orc([6, 4])],
  "solid = [[3, 3], [4, 3], [5, 3], [6, 3], [3, 5], [4, 5], [5, 5], [6, 5], [7, 3], [7, 4], [7, 5]]",
);

testOnBoth(
  "a squeezed place is shaded where the body would be, and ends in that part",
  { text: CORRIDOR },
  async (me, file) => {
    const shades = () =>
      Promise.all(
        [
          [4.15, 3.15],
          [5.15, 3.15],
          [4.15, 4.15],
        ].map((at) => me.paint("ground", at)),
      );
    const bare = await shades();
    await whereToStand(me, "Ogre");
    await me.sees("#ruling .verdict", /squeezed into 4,4/);
    await soon(async () =>
      assert.deepEqual(
        (await shades()).map((shade, at) => shade !== bare[at]),
        [false, false, true],
      ),
    );
    await me.page.locator("ol.places button").first().click();
    await file.saved(/squeezed_into = \[4, 4\]/);
    await me.press("Attack");
    await me.sees("#ruling .verdict", /^Ogre can hit Orc/);
  },
);
