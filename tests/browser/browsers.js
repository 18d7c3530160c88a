// Starts the system's own browser of one engine: ENGINE is "chromium", the default, "firefox" or "webkit".

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { chromium } from "playwright-core";

export const ENGINE = process.env.ENGINE ?? "chromium";

function onPath(...names) {
  const find = names.map((name) => `command -v ${name}`).join(" || ");
  return spawnSync("sh", ["-c", find], { encoding: "utf8" }).stdout.trim() || undefined;
}

/**
 * The headless shell takes half the processor time of the whole browser. With no Chromium on the system, Playwright
 * starts its own, which scripts/install fetches.
 */
function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ?? onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");
  const quiet = ["background-networking", "gpu", "component-update", "sync", "quic"].map((what) => `--disable-${what}`);
  return chromium.launch({ executablePath, args: [...quiet, "--no-first-run"] });
}

async function launchFirefox() {
  const { browserOf } = await import("./webdriver.js");
  const options = { binary: onPath("firefox-esr", "firefox"), args: ["--headless"] };
  return browserOf([resolve("scripts/tool"), "geckodriver"], { browserName: "firefox", "moz:firefoxOptions": options });
}

/** WebKitGTK needs a display, such as that of `xvfb-run`. */
async function launchWebKit() {
  const { browserOf } = await import("./webdriver.js");
  return browserOf(["WebKitWebDriver"], { browserName: "MiniBrowser" });
}

export function launch() {
  if (ENGINE === "chromium") return launchChromium();
  if (ENGINE === "firefox") return launchFirefox();
  if (ENGINE === "webkit") return launchWebKit();
  throw new Error(`ENGINE is chromium, firefox or webkit, and not ${ENGINE}`);
}
