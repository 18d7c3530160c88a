// Starts the system's own browser of one engine: ENGINE is "chromium", the default, "firefox" or "webkit".

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { soon } from "./soon.js";
import { browserOf } from "./webdriver.js";

export const ENGINE = process.env.ENGINE ?? "chromium";

function onPath(...names) {
  const find = names.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim();
}

function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  const quiet = ["background-networking", "component-update", "sync", "quic"].map((what) => `--disable-${what}`);
  return chromium.launch({ executablePath, args: [...quiet, "--no-first-run"] });
}

/** Runs a program with a home of its own, and gives what stops it and all that it started. */
function run(home, program, flags) {
  const child = spawn(program, flags, { env: { ...process.env, HOME: home }, stdio: "ignore", detached: true });
  return async () => {
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
}

const newHome = () => mkdtempSync(join(tmpdir(), "armspan-browser-"));

/** Firefox takes WebDriver's commands under other names, as Marionette messages: `LENGTH:JSON`. */
async function firefoxSession() {
  const home = newHome();
  writeFileSync(join(home, "user.js"), 'user_pref("marionette.port", 0);');
  const end = run(home, onPath("firefox-esr", "firefox"), ["--headless", "--marionette", "--profile", home]);
  const port = await soon(() => readFileSync(join(home, "MarionetteActivePort"), "utf8").match(/\d+/)[0], 120);
  const socket = connect(Number(port), "127.0.0.1").setEncoding("latin1");
  const waiting = [];
  let unread = "";
  socket.on("error", () => {});
  socket.on("data", (more) => {
    for (unread += more; ;) {
      const [head, length] = unread.match(/^(\d+):/) ?? [];
      if (!head || unread.length < head.length + Number(length)) return;
      const message = JSON.parse(Buffer.from(unread.substr(head.length, length), "latin1"));
      unread = unread.slice(head.length + Number(length));
      if (Array.isArray(message)) waiting[message[1]](message);
    }
  });
  const NAMES = {
    session: "NewSession",
    url: "Navigate",
    actions: "PerformActions",
    "execute/sync": "ExecuteScript",
    "window/rect": "SetWindowRect",
  };
  const send = async (path, body) => {
    const text = JSON.stringify([0, waiting.length, `WebDriver:${NAMES[path]}`, body]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = await new Promise((done) => waiting.push(done));
    if (error) throw new Error(error.message);
    return result?.value;
  };
  await send("session", {});
  return { send, end };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** WebKitGTK needs a display, such as that of `xvfb-run`. */
async function webKitSession() {
  const port = await freePort();
  const end = run(newHome(), onPath("WebKitWebDriver"), [`--port=${port}`]);
  const call = async (path, body) => {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await soon(() => call("status"));
  const { sessionId } = await call("session", { capabilities: {} });
  return { send: (path, body) => call(`session/${sessionId}/${path}`, body), end };
}

export async function launch() {
  return ENGINE === "chromium"
    ? launchChromium()
    : browserOf({ firefox: firefoxSession, webkit: webKitSession }[ENGINE]);
}
