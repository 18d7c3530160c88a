import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { soon, testOnBoth } from "./harness.js";

const GATEHOUSE = readFileSync("examples/gatehouse.toml", "utf8");

testOnBoth("a wyvern comes over the pit at the gatehouse", { text: GATEHOUSE }, async (me) => {
  const turn = async (name, target) => {
    await me.page.locator(".roster button", { has: me.page.getByText(name, { exact: true }) }).click();
    await me.choose("Target", target);
  };
  const flies = (tag) => soon(async () => assert.equal(await me.token("Wyvern").locator(".tag").innerText(), tag));

  await turn("Archer", "Wyvern");
  await me.sees("#ruling .verdict", /Archer can hit Wyvern with longbow/);
  for (const rules of ["chart", "wheel", "pf1"]) {
    await me.press(rules);
    await me.page.getByRole("button", { name: rules, exact: true, pressed: true }).waitFor();
    await me.page.locator("#ruling figure > svg", { hasText: "Wyvern" }).waitFor();
  }

  await turn("Wyvern", "Pikeman");
  await me.page.getByRole("button", { name: /^Go: fly to .*, 15 ft up/ }).click();
  await flies("↑15");
  await me.press("Undo");
  await flies("↑20");

  await turn("Wyvern", "Captain");
  await me.sees(".charge", /35 ft to 7,6, ending at a height of 5 ft.*provokes Pikeman/);
  await me.press("Charge");
  await me.stands("Wyvern", [7, 6]);
  await flies("↑5");
  await me.press("Undo");
  await flies("↑20");

  await me.drag([14, 5], [11, 6]);
  await me.stands("Wyvern", [10, 5]);
  await me.sees("#move .verdict", /20 ft up, for 20 ft/);
  await flies("↑20");

  await me.hold([11, 6], [9, 5]);
  await me.sees("#hint", /8,4/);
  await me.page.keyboard.press("PageDown");
  await me.sees("#hint", /8,4, 15 ft up/);
  await me.page.mouse.up();
  await flies("↑15");

  await turn("Pikeman", "Wyvern");
  await me.sees("#ruling .verdict", /Pikeman can hit Wyvern with longspear/);
  await me.press("Where to stand");
  await me.sees("#ruling .figures", /up to a height of\s+\d+ ft/);
});
