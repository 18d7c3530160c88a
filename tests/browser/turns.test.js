import assert from "node:assert/strict";
import { soon, testOnBoth } from "./harness.js";

const FIGURES = "#ruling .figures";

const fighter = (name, side, at, attack) => `[[creature]]
name = "${name}"
side = "${side}"
size = "medium"
at = [${at}]
ac_before_size = 15
flat_footed_ac_before_size = 15
dex_modifier = 0
maneuver_before_size = 5
maneuver_defense_before_size = 15
attacks = [{ ${attack}, bonus_before_size = 5, damage = "1d8" }]
`;

const YARD = `rules = "pf1"
map = { size = [14, 10] }
${fighter("Mara", "party", [1, 5], 'name = "sword"')}
${fighter("Pip", "party", [8, 2], 'name = "sword"')}
${fighter("Orc", "monsters", [7, 5], 'name = "glaive", reach_weapon = true')}
${fighter("Wolf", "monsters", [10, 2], 'name = "bite", trip = true')}`;

testOnBoth("three rounds are played without a form", { text: YARD }, async (me, { saved, read }) => {
  const is = (name, pattern) =>
    soon(async () => assert.match(await me.token(name).getAttribute("aria-label"), pattern));
  const isPlain = (name) => is(name, /Medium, square/);
  const turn = async (name, target) => {
    await me.page.locator(".roster button", { has: me.page.getByText(name, { exact: true }) }).click();
    await me.press("Start turn");
    await me.sees("#notice", new RegExp(`^${name}'s turn starts`));
    if (target) await me.choose("Target", target);
  };

  await me.press("Everyone is flat-footed");
  await is("Wolf", /flat-footed until its turn/);
  await me.press("Undo");
  await soon(async () => assert.equal(await read(), YARD));
  await me.page.keyboard.press("x");
  await is("Orc", /flat-footed until its turn/);

  // Round 1. The orc is ready by the time that Mara charges through its reach.
  await turn("Orc");
  await isPlain("Orc");
  await turn("Mara", "Orc");
  await me.press("Charge");
  await me.stands("Mara", [6, 5]);
  await me.press("Spend Orc's swing");
  await is("Orc", /spent/);
  await is("Mara", /charging until its turn/);
  await me.sees(FIGURES, /8\+, 65%/);
  const chances = (await me.page.locator("#panel").innerText()).match(/\d+%/g);
  assert.deepEqual([...new Set(chances)], ["65%"]);
  await turn("Pip", "Wolf");
  await me.sees("#ruling .verdict", /^Pip cannot hit Wolf/);
  await me.press("Lunge");
  await me.sees("#ruling .verdict", /^Pip can hit Wolf/);
  await me.sees('[data-name="Pip"] .states', /lunge/);
  await turn("Wolf", "Pip");
  await me.drag([10.5, 2.5], [9.5, 2.5]);
  await me.sees(FIGURES, /8\+, 65%/);
  await me.press("Maneuver");
  await me.sees(FIGURES, /Provokes\s+no one/);
  await me.press("It succeeds");
  await is("Pip", /prone, lunge until its turn/);

  // Round 2. The charge still costs Mara 2 of her AC.
  await turn("Orc", "Mara");
  await me.sees("#creature", /1 swing left/);
  await me.press("Attack");
  await me.drag([7.5, 5.5], [8.5, 5.5]);
  await me.sees(FIGURES, /8\+, 65%/);
  await turn("Mara", "Orc");
  await isPlain("Mara");
  await me.drag([6.5, 5.5], [7.5, 5.5]);
  await me.press("Maneuver");
  await me.choose("Maneuver", "Grapple");
  const bare = await me.paint("marks", [8.15, 5.5]);
  await me.press("It succeeds");
  await saved(/holds = "Orc"/);
  await is("Orc", /grappled/);
  await soon(async () => assert.notEqual(await me.paint("marks", [8.15, 5.5]), bare));
  await turn("Pip");
  await me.press("Spend Wolf's swing");
  await me.press("Prone");
  await isPlain("Pip");
  await me.page.locator(".roster button", { hasText: "Wolf" }).click();
  await me.sees("#creature", /0 swings left/);
  await me.page.keyboard.press("n");
  await me.sees("#creature", /1 swing left/);

  // Round 3.
  await turn("Orc");
  await me.press("Escape Mara");
  await me.sees("#ruling .verdict", /^Escape/);
  await me.press("It succeeds");
  await isPlain("Mara");
  await me.press("Undo");
  await turn("Mara");
  await me.press("Keep hold of Orc");
  await me.sees("#ruling", /keeping a hold/);
  await me.press("Release");
  await isPlain("Orc");
  await turn("Pip");
  await me.press("Lunge");
  await is("Pip", /lunge until its turn/);
});

testOnBoth("the form writes the keys of a turn", { text: YARD }, async (me, { saved }) => {
  await me.token("Mara").click();
  await me.press("Edit");
  await me.page.getByText("Defenses and maneuvers").click();
  await me.page.getByLabel("Attacks of opportunity", { exact: true }).fill("3");
  await me.page.getByText("More about this attack").click();
  await me.page.getByLabel("Grabs").check();
  await me.press("Add an effect");
  await me.page.getByLabel("Effect", { exact: true }).fill("total defense");
  await me.page.getByLabel("Dodge bonus").fill("+4");
  await me.page.getByLabel("Lasts").selectOption("next_turn");
  await me.press("Save");
  for (const written of [/reactions = 3/, /grab = true/, /dodge = 4, until = "next_turn"/]) await saved(written);
  await me.sees('#creature [aria-label="Turn"]', /Total defense\s+3 swings left/);
});
