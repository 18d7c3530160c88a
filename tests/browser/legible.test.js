import assert from "node:assert/strict";
import { DUEL, soon, testOn } from "./harness.js";

const creature = (name, at, more = "") => `[[creature]]\nname = "${name}"\nsize = "medium"\nat = [${at}]\n${more}\n`;
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** The channels of 24 pixels of a dense screen, on a line across a point of the map. */
async function strip(me, point) {
  return me.page.evaluate(
    ([x, y]) => {
      const canvas = document.getElementById("ground");
      const { left, top } = canvas.getBoundingClientRect();
      return [...canvas.getContext("2d").getImageData(2 * (x - left) - 12, 2 * (y - top), 24, 1).data];
    },
    await me.pixel(point),
  );
}

/** As WCAG defines it, between the lightest and the darkest of a strip. */
function contrast(pixels) {
  const linear = (channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4;
  const lights = Array.from({ length: 24 }, (_, at) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, channel) => sum + weight * linear(pixels[4 * at + channel]), 0.05),
  );
  return Math.max(...lights) / Math.min(...lights);
}

const WALLED = DUEL.replace("doors =", "walls = [[[10, 6], [10, 9]]]\ndoors =");

for (const colorScheme of ["light", "dark"]) {
  const options = { text: WALLED, colorScheme, deviceScaleFactor: 2 };
  testOn("served", `each mark stands out from any picture in the ${colorScheme} theme`, options, async (me) => {
    await me.token("Mara").click();
    for (const colour of [0, 255, 128].map((grey) => [grey, grey, grey]).concat([[217, 100, 43]])) {
      await me.drop("field.png", await me.picture(`rgb(${colour})`));
      await me.press("Done");
      await soon(async () => {
        assert.equal((await strip(me, [8.5, 8.5])).slice(0, 3).join(), colour.join());
        const marks = { grid: [8, 8.5], wall: [10, 7.5], edge: [1, 5.3], dot: [1.5, 5.5], hatching: [2.5, 5.5] };
        for (const [mark, at] of Object.entries(marks)) {
          const ratio = contrast(await strip(me, at));
          assert.ok(ratio >= 3, `the ${mark} has a contrast of ${ratio} over ${colour}`);
        }
      });
    }
  });
}

/** Runs in the page: keeps the words that are now on the upper canvas, and where they are on the screen. */
function watchLabels() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...rectangle) {
      if (this.canvas.id === "marks") globalThis.labels = [];
      clearRect.apply(this, rectangle);
    },
    fillText(text, ...at) {
      const [{ e, f }, { left, top }] = [this.getTransform(), this.canvas.getBoundingClientRect()];
      const [x, y, half] = [left + e, top + f, this.measureText(text).width / 2 + 3];
      if (this.canvas.id === "marks")
        globalThis.labels.push({ text, left: x - half, right: x + half, top: y - 7, bottom: y + 7 });
      fillText.call(this, text, ...at);
    },
  });
}

const labels = (me) => me.page.evaluate(() => globalThis.labels);
const boxes = (me, selector) =>
  me.page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));

/** The ink of each token's letters, which is lower than their line. */
const initials = (me) =>
  me.page.locator(".token .face").evaluateAll((faces) =>
    faces.map((face) => {
      const range = new Range();
      range.selectNodeContents(face);
      const { left, right, top, bottom, height } = range.getBoundingClientRect();
      return { left, right, top: top + height / 5, bottom: bottom - height / 5 };
    }),
  );

function assertApart(marks, others = []) {
  marks.forEach((mark, index) => {
    const hidden = [...marks.slice(0, index), ...others].find((other) => overlap(mark, other));
    assert.equal(hidden, undefined, JSON.stringify({ mark, hidden }));
  });
}

const CROWD = [
  "[map]\nsize = [24, 16]\n",
  creature("Mara", [4, 5], 'side = "party"'),
  ...[5, 6, 7].flatMap((x) => [4, 5, 6].map((y) => creature(`Goblin of the deep wood ${x}${y}`, [x, y]))),
  creature("Wolf", [7, 6]),
].join("");

testOn("served", "no mark hides initials, or another label", { text: CROWD, before: watchLabels }, async (me) => {
  await me.token("Mara").click();
  await soon(async () => assert.equal((await labels(me)).filter(({ text }) => text === "!").length, 3));
  const alarms = await boxes(me, ".token .alarm");
  assert.equal(alarms.length, 2);
  assertApart([...(await labels(me)), ...alarms], await initials(me));
  assertApart(await boxes(me, ".token .name"));

  await me.hold([4.5, 5.5], [1.5, 5.5]);
  await soon(async () => assert.ok((await labels(me)).some(({ text }) => text === "! ×3")));
  assertApart(await labels(me), await initials(me));
  await me.page.keyboard.press("Escape");
  await me.page.mouse.up();

  await me.press("Area");
  await me.page.mouse.click(...(await me.pixel([6, 5])));
  await me.sees("#ruling .verdict", /from 6,5 catches/);
  await soon(async () => assert.ok((await labels(me)).length >= 6));
  assertApart(await labels(me), await initials(me));
});

const [LONG, CHINESE] = ["WILLEM THE WARM-HEARTED ".repeat(5).trim(), "食人魔".repeat(20)];

for (const rules of ["chart", "pf1", "wheel"]) {
  const glaive = `attacks = [{ name = "${LONG}", reach_weapon = true, length = 9 }]`;
  const text = `rules = "${rules}"\n${creature(CHINESE, [3, 3], glaive)}${creature(LONG, [5, 3])}`;
  testOn("served", `the side view holds its text under ${rules}`, { text, colorScheme: "dark" }, async (me) => {
    await me.token(CHINESE).click();
    await me.token(LONG).click();
    await soon(async () => {
      const [[frame], texts] = [await boxes(me, "figure > svg"), await boxes(me, "figure text")];
      assert.ok(texts.length > 5);
      for (const { left, right } of texts) assert.ok(left >= frame.left && right <= frame.right);
      for (const button of await boxes(me, "figure button")) assertApart([button], texts);
    });
    const floor = me.page.locator("figure .floor").first();
    assert.equal(await floor.evaluate((it) => getComputedStyle(it).fill), "rgb(74, 65, 55)");
  });
}

/** Runs in the page: how far from the left each of some words first is in an element's text. */
function placesOf(element, words) {
  const text = document
    .createTreeWalker(element, NodeFilter.SHOW_TEXT, (node) => (node.data.includes(words[0]) ? 1 : 3))
    .nextNode();
  return words.map((word) => {
    const [range, at] = [new Range(), text.data.indexOf(word)];
    range.setStart(text, at);
    range.setEnd(text, at + word.length);
    return range.getBoundingClientRect().left;
  });
}

for (const [name, words] of [
  ["\u202eAnn", ["Ann", "Bob"]],
  ["דוד", ["דוד", "עוג"]],
]) {
  const text = creature(name, [3, 3]) + creature(words[1], [4, 3]) + creature("Cy", [4, 4]);
  testOn("served", `the name ${words[0]} does not reorder a sentence`, { text }, async (me) => {
    await me.press("Area");
    await me.page.mouse.click(...(await me.pixel([3, 3])));
    await me.sees("#ruling .verdict", /catches .*Cy/);
    const verdict = me.page.locator("#ruling .verdict").last();
    await verdict.evaluate((it) => (it.style.whiteSpace = "nowrap"));
    const [first, second] = await verdict.evaluate(placesOf, words);
    assert.ok(first < second);
    assert.equal(await me.token(name).count(), 1, "the name itself is kept");
  });
}

testOn("served", "a side keeps its colour when its first creature goes", { text: DUEL }, async (me) => {
  const face = (name) => me.token(name).locator(".face");
  const colour = (name) => face(name).evaluate((it) => getComputedStyle(it).backgroundColor);
  const colours = async () => [await colour("Pip"), await colour("Ogre")];
  assert.deepEqual(await colours(), ["rgb(47, 103, 173)", "rgb(168, 64, 42)"]);
  await me.token("Mara").click();
  await me.page.keyboard.press("Delete");
  await me.token("Mara").waitFor({ state: "detached" });
  assert.deepEqual(await colours(), ["rgb(47, 103, 173)", "rgb(168, 64, 42)"]);
});
