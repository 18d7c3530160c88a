// Measures a drag on the page: `cargo build --release && ARMSPAN=target/release/armspan node benches/drag.js`.
// With `--flier`, the creature flies under a 30-ft ceiling, and its height changes twice a second.

import { execFileSync } from "node:child_process";
import { launch, serve, user } from "../tests/browser/harness.js";

const FRAMES = 600;

const flies = process.argv.includes("--flier");
const scene = execFileSync("scripts/make-scene", ["150", "200", "5"], { encoding: "utf8" });
const aloft = scene.replace("[map]", "[map]\nceiling = 30").replace('name = "c0"', 'name = "c0"\nfly_speed = 60');
const server = await serve(flies ? aloft : scene);
const browser = await launch();
const me = user(await browser.newPage({ viewport: { width: 1400, height: 900 } }));
await me.page.goto(server.address);
const box = await me.page.locator(".token").first().boundingBox();
await me.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
await me.page.mouse.down();

// The pointer is moved from inside the page, once a frame, round a loop that covers most of the map.
const { gaps, routes } = await me.page.evaluate(
  async ([frames, flies]) => {
    const [map, times] = [document.getElementById("map"), []];
    const { left, top, width, height } = map.getBoundingClientRect();
    performance.setResourceTimingBufferSize(10 * frames);
    performance.clearResourceTimings();
    for (let frame = 0; frame < frames; frame++) {
      const [clientX, clientY] = [
        left + width * (0.52 + 0.3 * Math.cos(frame / 30)),
        top + height * (0.5 + 0.35 * Math.sin(frame / 30)),
      ];
      map.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
      if (flies && frame % 30 === 29)
        map.dispatchEvent(new WheelEvent("wheel", { deltaY: frame % 240 < 120 ? -100 : 100 }));
      times.push(await new Promise(requestAnimationFrame));
    }
    const asked = performance.getEntriesByType("resource").filter(({ name }) => name.endsWith("/ask"));
    return {
      gaps: times.slice(1).map((time, index) => time - times[index]),
      routes: asked.map(({ duration }) => duration),
    };
  },
  [FRAMES, flies],
);
await me.sees("#hint", /move to|fly to|cannot/);
await browser.close();
server.stop();

const at = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1);
const seconds = gaps.reduce((sum, gap) => sum + gap) / 1000;
console.log(
  `${(gaps.length / seconds).toFixed(1)} frames a second; ${gaps.filter((gap) => gap > 25).length} of ${gaps.length} late`,
);
console.log(`${routes.length} routes: median ${at(routes, 0.5)} ms, 95th percentile ${at(routes, 0.95)} ms`);
