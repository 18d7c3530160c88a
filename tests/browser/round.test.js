import assert from "node:assert/strict";
import { soon, testOnBoth } from "./harness.js";

const FIELD = `rules = "pf1"
map = { size = [14, 10] }

[[creature]]
name = "Mara"
side = "party"
size = "medium"
at = [1, 5]
maneuver_before_size = 6
attacks = [
  { name = "sword", bonus_before_size = 7, damage = "1d8+4" },
  { name = "glaive", reach_weapon = true, bonus_before_size = 7, damage = "1d10+4", ready = false },
]

[[creature]]
name = "Orc"
side = "monsters"
size = "medium"
at = [7, 5]
ac_before_size = 15
maneuver_defense_before_size = 17

[[creature]]
name = "Pip"
side = "party"
size = "small"
at = [7, 2]
attacks = [{ name = "sling", range_increment = 50, bonus_before_size = 4, damage = "1d3" }]

[[creature]]
name = "Horse"
side = "party"
size = "large"
shape = "long"
at = [1, 8]
`;

const MELEE = FIELD.replace("[1, 5]", "[6, 5]");

async function aim(me, attacker, target) {
  await me.token(attacker).click();
  await me.token(target).click();
}

testOnBoth("an open charge has a lane, and stops at the reach of the chosen weapon", { text: FIELD }, async (me) => {
  const bare = await me.paint("ground", [4.3, 5.2]);
  await aim(me, "Mara", "Orc");
  await me.sees(".charge", /A charge is open with sword: 25 ft to 6,5, hits on 6\+/);
  await soon(async () => assert.notEqual(await me.paint("ground", [4.3, 5.2]), bare));
  await me.press("glaive");
  await me.sees(".charge", /with glaive: 20 ft to 5,5/);
  await me.press("Where to stand");
  await me.sees(".places", /#1/);
  await me.press("Charge");
  await me.stands("Mara", [5, 5]);
  await me.sees("#ruling .figures", /6\+, 75%/);
});

testOnBoth("what blocks a charge is named and marked", { text: FIELD.replace("[7, 2]", "[4, 5]") }, async (me) => {
  await aim(me, "Mara", "Orc");
  await me.sees(".charge", /Pip/);
  await soon(async () => assert.notEqual(await me.paint("marks", [4.78, 5.22]), "0,0,0,0"));
  assert.equal(await me.page.getByRole("button", { name: "Charge", exact: true }).count(), 0);
});

testOnBoth(
  "a shot shows who gets a swing, and its cover can be overruled",
  { text: FIELD.replace("[7, 2]", "[7, 4]") },
  async (me) => {
    await aim(me, "Pip", "Orc");
    await me.sees("#ruling .figures", /10\+, 55%[^]*Provokes\s+Orc/);
    await me.page.locator(".options summary").click();
    await me.choose("Overrule the cover", "Partial cover");
    await me.sees("#ruling .figures", /partial[^]*12\+, 45%/);
    await me.press("Step to 7,3");
    await me.stands("Pip", [7, 3]);
    await soon(async () => assert.doesNotMatch(await me.page.locator("#ruling .figures").innerText(), /Provokes/));
  },
);

testOnBoth(
  "a shot through an ally is offered a better place",
  { text: FIELD.replace("[7, 2]", "[1, 5]").replace("[1, 5]", "[4, 5]") },
  async (me) => {
    await aim(me, "Pip", "Orc");
    await me.sees("#ruling .figures", /Cover\s+yes/);
    await me.press("Go there");
    await me.sees("#ruling .figures", /Cover\s+none/);
  },
);

testOnBoth(
  "a figure that an answer lacked is a warning, and is shown once",
  { text: FIELD.replace("range_increment", "touch = true, range_increment") },
  async (me) => {
    await aim(me, "Pip", "Orc");
    await me.sees(".lacking", /touch/i);
    const warning = await me.page.locator(".lacking li span").first().innerText();
    const shown = (await me.page.locator("#ruling").innerText()).toLowerCase();
    assert.equal(shown.split(warning.toLowerCase()).length, 2);
  },
);

testOnBoth("a maneuver has odds, and a bull rush shows its push", { text: MELEE }, async (me) => {
  await aim(me, "Mara", "Orc");
  await me.press("Maneuver");
  await me.sees("#ruling .figures", /11\+, 50%[^]*Provokes\s+Orc/);
  assert.equal(await me.paint("marks", [9.5, 5.5]), "0,0,0,0");
  await me.choose("Maneuver", "Bull rush");
  await me.sees("#ruling .figures", /8,5 → 9,5 → 10,5/);
  assert.notEqual(await me.paint("marks", [9.5, 5.5]), "0,0,0,0");
});

testOnBoth("a tumble lists its checks", { text: MELEE }, async (me) => {
  await me.token("Mara").click();
  await me.choose("Other kinds of move", "Tumble");
  await me.drag([6.5, 5.5], [4.5, 5.5]);
  await me.sees("#move .figures", /Past Orc\s+DC 17/);
});

testOnBoth("a rider mounts, moves with its mount and dismounts", { text: FIELD }, async (me, { saved, read }) => {
  await me.drag([1.5, 5.5], [2.5, 8.5]);
  await me.sees("#move .verdict", /^Mara cannot move to 2,8/);
  assert.doesNotMatch(await read(), /rides/);
  await me.press("Take it back");
  await me.stands("Mara", [1, 5]);
  assert.equal(await me.page.getByRole("button", { name: "Mount Horse" }).count(), 0);
  await me.drag([1.5, 5.5], [1.5, 7.5]);
  await me.press("Mount Horse");
  await saved(/rides = "Horse"/);
  await me.sees("#creature header", /riding Horse/);
  await me.drag([2, 8.5], [5, 8.5]);
  await me.stands("Horse", [4, 8]);
  await me.drag([5, 9.5], [5, 7.5]);
  await me.stands("Mara", [4, 6]);
  await me.sees("#creature", /Horse[^]*Carries\s+Mara/);
  await me.token("Mara").click();
  await me.press("Dismount");
  await soon(async () =>
    assert.match(await me.token("Mara").getAttribute("aria-label"), /Medium, square (3,[5-7]|[45],5), selected/),
  );
  assert.doesNotMatch(await read(), /rides/);
});
