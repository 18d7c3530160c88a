import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { soon, testOnBoth } from "./harness.js";

const FORD = readFileSync("examples/ford.toml", "utf8");

testOnBoth("a round at the ford is played through", { text: FORD }, async (me, { saved }) => {
  const turn = async (name, target) => {
    await me.page.locator(".roster button", { has: me.page.getByText(name, { exact: true }) }).click();
    if (target) await me.token(target).click();
  };

  await turn("Archer", "Hill giant");
  await me.sees("#ruling .figures", /Cover\s+yes[^]*16\+, 25%/);
  await me.press("Go there");
  await me.sees("#move", /Provokes no one/);
  await me.sees("#ruling .figures", /Cover\s+none[^]*12\+, 45%/);

  await turn("Knight", "Hill giant");
  await me.sees(".charge", /A charge is open with lance: 40 ft to 10,6/);
  await me.press("Charge");
  await me.stands("Horse", [10, 6]);
  await me.sees("#ruling .figures", /9\+, 60%/);
  await me.sees("#ruling .verdict", /^Knight can hit Hill giant with lance/);

  await turn("Wizard");
  await me.sees(".threatened", /threatened by Wolf/);
  await me.press("Step to 4,11");
  await me.sees(".threatened", /No one threatens Wizard/);

  await me.drag([11.5, 10.5], [3.5, 10.5]);
  await me.sees("#creature", /Rat swarm[^]*Shares with\s+Wizard/);
  await me.token("Wizard").click();
  await me.sees("#ruling .verdict", /Rat swarm can hit Wizard.*no roll/);
  await me.sees("#ruling .figures", /To hit\s+no roll/);
  await me.token("Wizard").click();
  await me.page.getByLabel("Damage rolled").fill("7 slashing + 4 fire");
  await me.sees("output", /deals 7/);

  await turn("Knight");
  await me.press("Dismount");
  await me.press("Mount Horse");
  await me.sees("#creature header", /riding Horse/);
  await saved(/^# A hill giant holds a ford[^]*rides = "Horse"/);
});

testOnBoth(
  "on a phone the verdict and the charge are in view together",
  { text: FORD, viewport: { width: 390, height: 800 } },
  async (me) => {
    await me.token("Knight").click();
    await me.token("Hill giant").click();
    await me.sees(".charge", /A charge is open/);
    await soon(async () => {
      const panel = await me.page.locator("#panel").boundingBox();
      const verdict = await me.page.locator("#ruling .verdict").boundingBox();
      const charge = await me.page.locator(".charge").boundingBox();
      assert.ok(verdict.y >= panel.y && charge.y + charge.height <= 800);
    });
  },
);
