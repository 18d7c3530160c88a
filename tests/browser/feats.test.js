// The moves that feats and abilities allow, and those that leave the ground.

import assert from "node:assert/strict";
import { soon, testOnBoth } from "./harness.js";

const FIGURES = "ac_before_size = 15, attacks = [{ name = 'sword', bonus_before_size = 5, damage = '1d8' }]";
const creature = (name, side, at, more) => `{ name = "${name}", side = "${side}", at = [${at}], ${FIGURES}, ${more} },`;

const FIELD = `rules = "pf1"
map = { size = [16, 12], floors = [{ at = [13, 8], size = [2, 2], height = 20 }] }
creature = [
  ${creature("Scout", "party", [2, 2], 'size = "medium", speed = 40, traits = ["spring_attack"]')}
  ${creature("Orc", "monsters", [6, 2], 'size = "medium", traits = ["step_up"]')}
  ${creature("Ox", "party", [1, 8], 'size = "large", shape = "long", traits = ["trample"]')}
  ${creature("Imp", "monsters", [5, 8], 'size = "small"')}
  ${creature("Bat", "monsters", [14, 1], 'size = "small", fly_speed = 20, elevation = 20')}
  ${creature("Pip", "party", [11, 8], 'size = "small", holds = "Rat"')}
  ${creature("Rat", "monsters", [11, 9], 'size = "small"')}
]`;

const MOVE = "#move .verdict";

testOnBoth(
  "a creature springs, steps, runs, tramples, hovers, drags, climbs and falls",
  { text: FIELD },
  async (me, { read }) => {
    const turn = (name) => me.page.locator(".roster button", { has: me.page.getByText(name, { exact: true }) }).click();
    const takeBack = async () => {
      await me.press("Take it back");
      await soon(async () => assert.equal(await read(), FIELD));
    };

    await turn("Scout");
    await me.choose("Target", "Orc");
    await me.press("Strike on the way");
    await me.drag([2.5, 2.5], [3.5, 3.5]);
    await me.sees(MOVE, /3,3[^]*It strikes Orc from 5,\d\. Provokes no one/);
    await me.sees("#move .figures", /To hit\s+10\+, 55%/);
    await takeBack();
    await me.press("Where to stand");
    await me.press("Strike");
    await me.sees(MOVE, /It strikes Orc/);
    await takeBack();

    await me.press("Attack");
    await me.drag([2.5, 2.5], [5.5, 2.5]);
    await me.stands("Scout", [5, 2]);
    await me.drag([5.5, 2.5], [4.5, 2.5]);
    await me.press("Orc follows");
    await me.page.locator("ol.places button").first().click();
    await me.sees(MOVE, /^Orc can move to 5,\d for 5 ft/);

    await turn("Ox");
    await me.choose("Other kinds of move", "Trample");
    await me.drag([1.5, 8.5], [7.5, 8.5]);
    await me.sees(MOVE, /as a trample\. It tramples Imp/);
    await me.press("Spend Imp's swing");
    await turn("Imp");
    await me.choose("Other kinds of move", "Run");
    await me.drag([5.5, 8.5], [0.5, 8.5]);
    await me.sees('[data-name="Imp"] .states', /running/);

    await turn("Bat");
    await me.press("Hover");
    await me.sees("#move .figures", /Fly at 14,1\s+DC 15/);

    await turn("Pip");
    await me.drag([11.5, 8.5], [11.5, 6.5]);
    await me.stands("Rat", [11, 7]);
    await me.press("Release");
    await me.drag([11.5, 6.5], [13.5, 8.5]);
    await me.sees("#move .figures", /Climb at \d+,\d\s+DC 15/);
    await me.drag([13.5, 8.5], [12.5, 9.5]);
    await me.sees("#move .figures", /Falling damage\s+2d6/);
    await me.page.locator("#move .verdict.yes").waitFor();
  },
);
