// Selenium behind the part of Playwright's interface that the fights use. Playwright drives its own builds of Firefox
// and WebKit, and these tests use the system's.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { Builder, Key } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { soon } from "./soon.js";

/** Playwright's `PageDown` is Selenium's `Key.PAGE_DOWN`. */
const keyOf = (name) => Key[name.replace(/\B[A-Z]/g, "_$&").toUpperCase()] ?? name;

/** Runs in the page: the elements that a locator's steps lead to. */
function find(steps, roots = [document]) {
  const tidy = (text) => text.replace(/\s+/g, " ").trim();
  const matches = (text, want, exact) =>
    want.source
      ? new RegExp(want.source, want.flags).test(tidy(text))
      : exact
        ? tidy(text) === want
        : tidy(text).toLowerCase().includes(want.toLowerCase());
  const ownText = (label) => [...label.childNodes].map((it) => (it.labels ? "" : it.textContent)).join("");
  const label = (it) => it.ariaLabel ?? [...(it.labels ?? [])].map(ownText).join();
  const roles = { button: "button, summary", combobox: "select" };
  return steps.reduce((found, { css, role, at, exact, ...want }) => {
    if (at !== undefined) return found.length > 0 ? [found.at(at)].filter(Boolean) : [];
    return [...new Set(found.flatMap((root) => [...root.querySelectorAll(css ?? roles[role] ?? "*")]))].filter(
      (it) =>
        (!role || it.checkVisibility()) &&
        (!want.name || matches(label(it) || it.innerText || it.title, want.name, exact)) &&
        (!want.label || matches(label(it), want.label, exact)) &&
        (!want.text || (it.childElementCount === 0 && matches(it.textContent, want.text, exact))) &&
        (!want.hasText || matches(it.textContent, want.hasText)) &&
        (!want.has || find(want.has.steps, [it]).length > 0) &&
        (want.pressed === undefined || it.ariaPressed === String(want.pressed)),
    );
  }, roots);
}

/** Runs in the page: the middle of an element, once a click there would reach it and the page is up to date. */
async function reach(element) {
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const middle = ({ left, top, width, height }) => [left + width / 2, top + height / 2];
  const point = middle(element.getBoundingClientRect());
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  if (document.querySelector("[aria-busy=true]") || element.disabled) throw new Error("it is not ready");
  if (`${point}` !== `${middle(element.getBoundingClientRect())}`) throw new Error("it is moving");
  if (!element.contains(document.elementFromPoint(...point))) throw new Error("it is covered");
  return point;
}

/** Runs in the page: keeps its errors. */
function watch() {
  window.errors = [];
  addEventListener("error", (event) => window.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => window.errors.push(event.violatedDirective));
}

function locators(page, steps) {
  const further = (step) => locator(page, [...steps, step]);
  return {
    locator: (css, options) => further({ css, ...options }),
    getByRole: (role, options) => further({ role, ...options }),
    getByLabel: (label, options) => further({ label, ...options }),
    getByText: (text, options) => further({ text, ...options }),
    first: () => further({ at: 0 }),
    last: () => further({ at: -1 }),
    nth: (at) => further({ at }),
  };
}

function locator(page, steps) {
  const all = (act, value) => page.evaluate(`([steps, value]) => (${act})((${find})(steps), value)`, [steps, value]);
  const one = (act, value) => {
    const only = `if (all.length !== 1) throw new Error(all.length + " elements match")`;
    return soon(() => all(`(all, value) => { ${only}; return (${act})(all[0], value); }`, value)).catch((cause) => {
      throw new Error(`${cause.message}: ${inspect(steps)}`);
    });
  };
  const change = (act, value) => one(reach).then(() => one(act, value));
  const type = (text) => page.keyboard.type(text);
  return {
    ...locators(page, steps),
    steps,
    count: () => all((all) => all.length),
    innerText: () => one((it) => it.innerText),
    textContent: () => one((it) => it.textContent),
    getAttribute: (name) => one((it, name) => it.getAttribute(name), name),
    boundingBox: () => one((it) => it.getBoundingClientRect().toJSON()),
    waitFor: () => one(() => true),
    click: async () => page.mouse.click(...(await one(reach))),
    fill: (text) => change((it) => [it.focus(), it.select()]).then(() => type(text)),
    pressSequentially: (text) => change((it) => it.focus()).then(() => type(text)),
    selectOption: (want) =>
      change((it, want) => {
        it.value = [...it.options].find(({ value, label }) => value === want || label === (want.label ?? want)).value;
        for (const kind of ["input", "change"]) it.dispatchEvent(new Event(kind, { bubbles: true }));
      }, want),
  };
}

/** A regular expression crosses into the page as its parts. */
const sendable = (_, value) => (value instanceof RegExp ? { source: value.source, flags: value.flags } : value);

function pageOf(driver) {
  const actions = () => driver.actions({ async: true });
  const at = (x, y) => ({ x: Math.round(x), y: Math.round(y), duration: 0 });
  let report = () => {};
  const page = {
    async goto(url) {
      await driver.get(url);
      await page.evaluate(watch);
    },
    evaluate: (run, value) => driver.executeScript(`return (${run})(${JSON.stringify(value, sendable)})`),
    on: (event, listener) => event === "pageerror" && (report = listener),
    /** Reports the page's errors. */
    async close() {
      for (const stack of await page.evaluate(() => window.errors.splice(0))) report({ stack });
    },
    /** `reach` does this waiting. */
    addLocatorHandler() {},
    keyboard: { type: (text) => actions().sendKeys(text).perform(), press: (name) => page.keyboard.type(keyOf(name)) },
    mouse: {
      move: (x, y) => actions().move(at(x, y)).perform(),
      down: () => actions().press().perform(),
      up: () => actions().release().perform(),
      click: (x, y) => actions().move(at(x, y)).press().release().perform(),
    },
  };
  return Object.assign(page, locators(page, []));
}

/**
 * A browser whose every context is a new session with one page. The first argument is its WebDriver server's command.
 * Neither browser's window goes below about 450 pixels wide.
 */
export async function browserOf([program, ...flags], capabilities) {
  const home = mkdtempSync(join(tmpdir(), "armspan-browser-"));
  const port = await findFreePort();
  // scripts/tool keeps geckodriver in the user's own cache.
  const env = { XDG_CACHE_HOME: join(homedir(), ".cache"), ...process.env, HOME: home };
  const service = new DriverService(program, { port, args: [...flags, `--port=${port}`], loopback: true, env });
  const address = await service.start();
  return {
    async close() {
      await service.kill();
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    },
    async newContext({ viewport, ...others }) {
      assert.deepEqual(others, {}, "only Chromium takes an option other than the viewport");
      const session = new Builder().usingServer(address).withCapabilities(capabilities);
      const driver = await session.build();
      const page = pageOf(driver);
      const frame = await page.evaluate(() => ({ width: outerWidth - innerWidth, height: outerHeight - innerHeight }));
      const window = driver.manage().window();
      await window.setRect({ width: viewport.width + frame.width, height: viewport.height + frame.height });
      return { newPage: () => page, setDefaultTimeout() {}, close: () => driver.quit() };
    },
  };
}
