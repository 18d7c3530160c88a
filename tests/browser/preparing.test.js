// From one fight to the next: who comes along, what is added, and what is cleared away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DUEL, soon, testOnBoth } from "./harness.js";

const input = (me, label) => me.page.getByLabel(label, { exact: true }).last();
const names = (read) =>
  read().then((text) => [...text.matchAll(/^\[\[creature\]\]\nname = "(.*)"/gm)].map((it) => it[1]));

testOnBoth(
  "a party and its house rules go on to the next fight",
  { text: `house.second_diagonal = false\n${DUEL}` },
  async (me, { saved, read }) => {
    await me.press("File");
    await me.press("New encounter…");
    await input(me, "party (2)").check();
    await input(me, "house rules (1)").check();
    await input(me, "Name").fill("The second night");
    await me.press("Spear against sword");
    await me.sees("#name", /The second night/);
    await soon(async () => assert.deepEqual(await names(read), ["Spear", "Sword", "Mara", "Pip"]));
    await saved(/name = "glaive"[^]*second_diagonal = false/);

    await me.drop("duel.toml", DUEL.replaceAll("Mara", "Tam"));
    await me.press("Add its creatures here");
    await me.press("Done");
    await soon(async () => assert.deepEqual((await names(read)).slice(4), ["Tam", "Ogre", "Pip 2"]));
    await me.sees("#name", /The second night/);
  },
);

const HERD = "Name,Size,Melee\nYak,Large,glaive +5 (1d8)\nEwe,Small,bite +1 (1d3)\n";

testOnBoth(
  "several are added at once, and a map is replaced and cleared",
  { text: DUEL },
  async (me, { saved, read }) => {
    await me.drop("herd.csv", HERD);
    await input(me, "How many").fill("3");
    await me.page.getByRole("button", { name: /^Yak/ }).click();
    await me.sees("dialog .foot", /^Added Yak, Yak 2, Yak 3\.[^]*glaive/);
    await me.press("Done");
    await me.press("Undo");
    await soon(async () => assert.equal(await read(), DUEL));

    const resolution = { map_origin: { x: 0, y: 0 }, map_size: { x: 20, y: 10 }, pixels_per_grid: 15 };
    const image = (await me.picture("#0f0")).toString("base64");
    const line_of_sight = [
      [
        { x: 9, y: 0 },
        { x: 9, y: 4 },
      ],
    ];
    await me.drop("crypt.dd2vtt", JSON.stringify({ format: 0.3, resolution, line_of_sight, image }));
    await me.sees("dialog .verdict", /It replaces 1 door\./);
    await me.press("Line up the picture");
    await me.press("Remove the picture");
    await soon(async () => assert.doesNotMatch(await read(), /image/));
    await me.press("Undo");
    await me.groundIs("0,255,0,255");
    await me.press("File");
    await me.press("Clear the map");
    await soon(async () => assert.doesNotMatch(await read(), /image|walls/));
    await saved(/size = \[20, 10\][^]*name = "Pip"/);
  },
);

/** The keys that the map sets, or that follow from typing another. */
const ELSEWHERE = ["at", "squeezed_into", "shape_estimated", "length_estimated"];
/** Those that the form has a group of controls for. */
const GROUPS = ["senses", "traits", "conditions", "maneuver_bonus", "maneuver_defense_bonus"];

testOnBoth(
  "the form has every key, and asks before it is thrown away",
  { text: DUEL.replace('game = "pathfinder"', "") },
  async (me, { saved }) => {
    const { definitions } = JSON.parse(readFileSync("schemas/request.json", "utf8"));
    const shown = new Set([...ELSEWHERE, ...GROUPS]);
    await me.token("Mara").click();
    for (const rules of ["wheel", "pf1"]) {
      await me.press(rules);
      await me.press("Edit");
      await me.press("Add an area");
      await me.press("Add an effect");
      const keys = await me.page.locator("dialog [data-key]").evaluateAll((all) => all.map((it) => it.dataset.key));
      keys.forEach((key) => shown.add(key));
      await me.page.keyboard.press("Escape");
      await me.press("Throw it away");
    }
    const wanted = ["Creature", "Attack", "Effect", "AreaAttack", "Senses"].flatMap((it) =>
      Object.keys(definitions[it].properties),
    );
    assert.deepEqual(
      wanted.filter((key) => !shown.has(key)),
      [],
    );

    await me.press("Edit");
    await me.press("Add an area");
    await input(me, "Radius or length").fill("15 ft");
    await input(me, "Name").fill("  ");
    await me.press("Save");
    assert.ok(await input(me, "Name").evaluate((it) => it.validity.patternMismatch));
    await input(me, "Name").fill("Mara");
    for (let times = 0; times < 3; times++) await me.page.keyboard.press("Escape");
    await me.press("Keep editing");
    await me.press("Save");
    await saved(/areas = \[{ name = "breath", shape = "cone", feet = 15 }\]/);
    await me.press("breath: 15 ft cone");
    await me.sees("#ruling .verdict", /cone of 15 ft/);
  },
);
