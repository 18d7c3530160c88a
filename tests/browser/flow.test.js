import assert from "node:assert/strict";
import { DUEL, soon, testOn, testOnBoth } from "./harness.js";

const VERDICT = "#ruling .verdict";

async function aim(me, attacker, target) {
  await me.token(attacker).click();
  await me.token(target).click();
}

const pair = (rules, own, other) => `rules = "${rules}"
game = "pathfinder"
map = { size = [14, 10] }
creature = [
  { name = "Mara", side = "party", size = "medium", at = [3, 5], ${own} },
  { name = "Orc", side = "monsters", size = "medium", ${other} },
]
`;
const GLAIVE = `{ name = "glaive", reach_weapon = true }`;

for (const [kind, text, label] of [
  ["a grip", pair("chart", `attacks = [${GLAIVE}]`, "at = [4, 5]"), /^Change to a short grip/],
  [
    "a stowed weapon",
    pair("pf1", `attacks = [${GLAIVE}, { name = "axe", ready = false }]`, "at = [4, 5]"),
    /^Draw axe/,
  ],
  ["a step", pair("pf1", `attacks = [${GLAIVE}]`, "at = [4, 5]"), /^Step back/],
  ["standing up", pair("wheel", `conditions = ["prone"]`, "at = [4, 5], elevation = 5"), /^Stand up/],
  ["a height", pair("pf1", "fly_speed = 10", "at = [4, 5], elevation = 15"), /^Get .* higher/],
  ["a landing", pair("pf1", "elevation = 20", "at = [7, 5]"), /^Come down 20 ft/],
]) {
  testOn("served", `the remedy of ${kind} is a button that does it`, { text }, async (me) => {
    await aim(me, "Mara", "Orc");
    await me.sees(VERDICT, /^Mara cannot hit Orc(?![^]*To hit)/);
    await me.page.locator(".remedies button", { hasText: label }).click();
    await me.sees(VERDICT, /^Mara can hit Orc/);
  });
}

testOnBoth("a number on the map goes to its place", { text: DUEL }, async (me) => {
  await aim(me, "Pip", "Ogre");
  await me.press("Where to stand");
  const place = (await me.page.locator("ol.places b").nth(2).innerText()).split(",").map(Number);
  await me.page.mouse.click(...(await me.pixel(place.map((line) => line + 0.5))));
  await me.stands("Pip", place);
  await me.sees(VERDICT, /^Pip can hit Ogre/);
});

testOnBoth("dragging the target keeps the pair, and the weapon", { text: DUEL }, async (me) => {
  await aim(me, "Mara", "Ogre");
  await me.press("glaive");
  await me.drag([6, 6], [9, 6]);
  await me.stands("Ogre", [8, 5]);
  await me.sees(VERDICT, /^Mara cannot hit Ogre/);
  await me.sees("#move .verdict", /^Ogre can move to 8,5/);
  await me.page.getByRole("button", { name: "glaive", exact: true, pressed: true }).waitFor();
  await me.hold([9, 6], [11, 6]);
  await me.sees("#hint", /10,5/);
  await me.page.keyboard.press("Escape");
  await me.page.mouse.up();
  await me.sees(VERDICT, /^Mara cannot hit Ogre/);
  await me.stands("Ogre", [8, 5]);
});

testOnBoth("the arrows move a creature after a choice off the map", { text: DUEL }, async (me) => {
  const choices = [
    () => me.page.locator(".roster button", { hasText: "Pip" }).click(),
    () => me.press("Flat-footed"),
    async () => {
      await me.page.getByRole("combobox", { name: "Target" }).focus();
      await me.choose("Target", "Ogre");
    },
    () => me.press("Maneuver"),
  ];
  for (const [index, choose] of choices.entries()) {
    await choose();
    await me.page.keyboard.press("ArrowRight");
    await me.page.keyboard.press("Enter");
    await me.stands("Pip", [6 + index, 1]);
  }
  await me.sees("#creature header", /flat-footed/);
});

testOnBoth("a list that the keys are walking through keeps them", { text: DUEL }, async (me) => {
  await me.token("Mara").click();
  await me.page.getByRole("combobox", { name: "Target" }).focus();
  for (const name of ["Ogre", "Pip"]) {
    await me.page.keyboard.press("ArrowDown");
    await soon(async () => assert.match(await me.token(name).getAttribute("aria-label"), /target$/));
  }
});
