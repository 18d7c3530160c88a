import assert from "node:assert/strict";
import { DUEL, soon, testOnBoth } from "./harness.js";

/** A picture whose grid begins part of a square in from its corner. All are in its pixels. */
const [SIZE, PITCH, FIRST] = [[1500, 1000], 70.3, [23, 41]];

/** Drops a red and blue chequerboard, and takes up the offer to line it up. */
async function dropChequers(me) {
  const base64 = await me.page.evaluate(
    ([[width, height], pitch, [left, top]]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const context = canvas.getContext("2d");
      for (let x = -1; x < 22; x++) {
        for (let y = -1; y < 15; y++) {
          context.fillStyle = (x + y) % 2 ? "#00f" : "#f00";
          context.fillRect(left + x * pitch, top + y * pitch, pitch + 1, pitch + 1);
        }
      }
      return canvas.toDataURL().split(",")[1];
    },
    [SIZE, PITCH, FIRST],
  );
  await me.drop("field.png", Buffer.from(base64, "base64"));
  await me.press("Line up the picture");
  await me.sees("#lineup", /Drag a box/);
}

/** Where a crossing of the picture's grid lies on the map. */
const crossing = (corner, size = [14, 10], offset = [0, 0]) =>
  corner.map((line, axis) => offset[axis] + ((FIRST[axis] + line * PITCH) / SIZE[axis]) * size[axis]);

const pairIn = (text, key) => JSON.parse(text.match(new RegExp(`^${key} = (\\[.*\\])`, "m"))[1]);

/** Every crossing of the picture's grid is within `slack` squares of the map's. */
const linedUp = (read, slack) =>
  soon(async () => {
    const text = await read();
    for (const corner of [
      [0, 0],
      [20, 13],
    ]) {
      const at = crossing(corner, pairIn(text, "image_size"), pairIn(text, "image_offset"));
      at.forEach((value, axis) => assert.ok(Math.abs(value - corner[axis] - 1) < slack, `${corner} lies at ${at}`));
    }
  });

testOnBoth("a picture is lined up by a box round its squares", { text: DUEL }, async (me, { read, saved }) => {
  await dropChequers(me);
  await me.drag(crossing([9, 7]), crossing([4, 3]));
  await me.page.getByLabel("Squares across the box").fill("5");
  await me.sees("#lineup", /5 × 4 squares of (69|70)/);
  await me.press("Line up");
  await linedUp(read, 0.1);
  await saved(/^size = \[2[23], 15\]/m);
  await me.sees("#lineup", /larger box/);

  // The scale is now known well enough to count the squares of a larger box.
  const [size, offset] = [pairIn(await read(), "image_size"), pairIn(await read(), "image_offset")];
  await me.drag(crossing([1, 1], size, offset), crossing([19, 12], size, offset));
  await me.sees("#lineup", /18 × 11 squares/);
  await me.page.keyboard.press("Enter");
  await me.sees("#lineup", /larger box/);
  await linedUp(read, 0.05);

  await me.press("Done");
  for (const [point, colour] of [
    [[19.2, 13.2], "255,0,0,255"],
    [[19.8, 13.8], "255,0,0,255"],
    [[20.2, 13.2], "0,0,255,255"],
  ]) {
    await soon(async () => assert.equal(await me.paint("ground", point), colour, `${point}`));
  }
});

testOnBoth("a finger marks the box and moves its corner", { text: DUEL, hasTouch: true }, async (me, { read }) => {
  await dropChequers(me);
  const session = await me.page.context().newCDPSession(me.page);
  const swipe = async (from, to) => {
    for (const [type, ...points] of [["touchStart", from], ["touchMove", to], ["touchEnd"]]) {
      const touchPoints = (await Promise.all(points.map(me.pixel))).map(([x, y]) => ({ x, y }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  await swipe(crossing([4, 4]), crossing([8.5, 7.6]));
  await me.sees("#lineup", /3 × 2 squares/);
  await swipe(crossing([8.5, 7.6]), crossing([7, 7]));
  await me.sees("#lineup", /3 × 3 squares/);
  await me.press("Line up");
  await linedUp(read, 0.2);
  await me.sees("#lineup", /larger box/);
  await me.press("Undo");
  await soon(async () => assert.doesNotMatch(await read(), /image_/));
  assert.match(await read(), /size = \[14, 10\][^]*image = /);
});

testOnBoth("a picture is placed by typing its numbers", { text: DUEL }, async (me, { saved }) => {
  await dropChequers(me);
  for (const [label, value] of [
    ["Width", "21.337"],
    ["Height", "14.225"],
    ["Left edge", "-0.327"],
  ]) {
    await me.page.getByLabel(label, { exact: true }).fill(value);
    await me.page.keyboard.press("Tab");
  }
  await saved(/image_size = \[21.337, 14.225\]\nimage_offset = \[-0.327, 0\]/);
  await me.press("Size the map to the picture");
  await saved(/^size = \[21, 15\]/m);
  const pastTheEdge = (colour) => soon(async () => assert.equal(await me.paint("ground", [-0.06, 2.1]), colour));
  await pastTheEdge("255,0,0,255");
  await me.press("Done");
  await pastTheEdge("0,0,0,0");
});
