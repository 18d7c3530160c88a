import assert from "node:assert/strict";
import { soon, testOnBoth } from "./harness.js";

// The roc's moves are sought among a million squares at many heights, to the limit of work.
const SKY = `rules = "pf1"
map.size = [1000, 1000]
creature = [{ name = "Roc", size = "gargantuan", at = [1, 1], fly_speed = 9000, elevation = 900 }]
`;

/** The server's question ends with its connection, and the one file's with its worker. */
function endedQuestions(page) {
  const ended = [];
  page.on("requestfailed", (request) => request.postDataJSON()?.ask === "range" && ended.push(request));
  const watch = (worker) => worker.on("close", () => ended.push(worker));
  page.workers().forEach(watch);
  page.on("worker", watch);
  return ended;
}

testOnBoth(
  "a slow question holds up no edit, and ends when the board changes",
  { text: SKY },
  async (me, { saved }) => {
    const ended = endedQuestions(me.page);
    await me.press("Moves");
    await me.page.locator("#panel[aria-busy=true]").waitFor();
    await me.paste("Name,Size\nOx,Large");
    await saved(/Ox/);
    await soon(() => assert.ok(ended.length > 0));
  },
);
