import assert from "node:assert/strict";
import { testOnBoth } from "./harness.js";

// The roc's moves are sought among a million squares at many heights, to the limit of work.
const SKY = `rules = "pf1"
map.size = [1000, 1000]
creature = [{ name = "Roc", size = "gargantuan", at = [1, 1], fly_speed = 9000, elevation = 900 }]
`;

/** The server's question ends with its connection, and the one file's with its worker. */
function questionEnded(page) {
  return new Promise((resolve) => {
    page.on("requestfailed", (request) => resolve(request.postDataJSON()?.ask === "range"));
    const watch = (worker) => worker.on("close", () => resolve(true));
    page.workers().forEach(watch);
    page.on("worker", watch);
  });
}

testOnBoth(
  "a slow question holds up no edit, and ends when the board changes",
  { text: SKY },
  async (me, { saved }) => {
    const ended = questionEnded(me.page);
    await me.press("Moves");
    await me.page.locator("#panel[aria-busy=true]").waitFor();
    await me.paste("Name,Size\nOx,Large");
    await saved(/Ox/);
    assert.ok(await ended);
  },
);
