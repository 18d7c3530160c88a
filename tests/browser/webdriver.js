// A WebDriver session behind the part of Playwright's interface that the main tests use. Playwright drives only its own
// builds of Firefox and WebKit, and these tests use the system's.

import { inspect } from "node:util";
import { soon } from "./soon.js";

const KEYS = {
  Enter: 7,
  Escape: 12,
  PageUp: 14,
  PageDown: 15,
  ArrowLeft: 18,
  ArrowUp: 19,
  ArrowRight: 20,
  ArrowDown: 21,
};
const keyOf = (name) => (name in KEYS ? String.fromCharCode(0xe000 + KEYS[name]) : name);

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

/** Runs in the page: keeps its errors, and its downloads in place of saving them. */
function watch() {
  window.errors = [];
  addEventListener("error", (event) => window.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => window.errors.push(event.violatedDirective));
  const [blobs, addressOf] = [new Map(), URL.createObjectURL];
  URL.createObjectURL = (blob) => [...blobs.set(addressOf(blob), blob).keys()].at(-1);
  window.downloads = [];
  HTMLAnchorElement.prototype.click = function () {
    window.downloads.push(blobs.get(this.href));
  };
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
  const type = (text) => page.type([...text]);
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

function pageOf(send) {
  const act = (type, actions) => send("actions", { actions: [{ type, id: type, actions }] });
  const pointer = (type, more = { button: 0 }) => act("pointer", [{ type, ...more }]);
  let report = () => {};
  const page = {
    async goto(url) {
      await send("url", { url });
      await page.evaluate(watch);
    },
    async evaluate(run, value) {
      const script = `return (${run})(${JSON.stringify(value, (_, it) => (it?.flags === undefined ? it : { source: it.source, flags: it.flags }))})`;
      return send("execute/sync", { script, args: [] });
    },
    title: () => page.evaluate(() => document.title),
    on: (event, listener) => event === "pageerror" && (report = listener),
    /** Reports the page's errors. */
    close: async () => (await page.evaluate(() => window.errors.splice(0))).forEach((stack) => report({ stack })),
    async waitForEvent() {
      const taken = async () => [...new Uint8Array(await window.downloads.shift().arrayBuffer())];
      const bytes = await soon(() => page.evaluate(taken));
      return { createReadStream: () => [Buffer.from(bytes)] };
    },
    /** `reach` does this waiting. */
    addLocatorHandler() {},
    type: (keys) =>
      act(
        "key",
        keys.flatMap((value) => [
          { type: "keyDown", value },
          { type: "keyUp", value },
        ]),
      ),
    keyboard: { press: (name) => page.type([keyOf(name)]) },
    mouse: {
      move: (x, y) => pointer("pointerMove", { x: Math.round(x), y: Math.round(y) }),
      down: () => pointer("pointerDown"),
      up: () => pointer("pointerUp"),
      click: (x, y) => page.mouse.move(x, y).then(page.mouse.down).then(page.mouse.up),
    },
  };
  return Object.assign(page, locators(page, []));
}

/**
 * A browser whose every context is a new session with one page.
 * `open` starts a session: it gives `send(path, body)` for a WebDriver command, and `end()`.
 */
export function browserOf(open) {
  return {
    close() {},
    async newContext({ viewport }) {
      const { send, end } = await open();
      const page = pageOf(send);
      const [width, height] = await page.evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
      await send("window/rect", { width: viewport.width + width, height: viewport.height + height });
      return { newPage: () => page, setDefaultTimeout() {}, close: end };
    },
  };
}
