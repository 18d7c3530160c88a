// The controls and turns of phrase that the whole page shares.

import { fieldOf, h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A double click presses it once, and does not press whatever has taken its place.
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Record<string, unknown>} [attributes]
 */
export function button(label, act, attributes) {
  const onclick = (/** @type {MouseEvent} */ event) => void (event.detail < 2 && act());
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {import("./icons.js").Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function iconButton(name, label, onclick, attributes) {
  return button(icon(name), onclick, { class: "bare", title: label, "aria-label": label, ...attributes });
}

/**
 * One that takes a step for each click, however quick.
 * @type {typeof iconButton}
 */
export function stepButton(name, label, step, attributes) {
  return iconButton(name, label, step, { ...attributes, onclick: () => void step() });
}

/**
 * A button that is on or off. A tick shows which, as well as its colour.
 * @param {Child} label
 * @param {boolean} on
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function chip(label, on, onclick, attributes) {
  return button([on && icon("yes"), label], onclick, { class: "chip", "aria-pressed": on, ...attributes });
}

/**
 * One choice out of a few.
 * @template {string} Value
 * @param {string} name
 * @param {[Value, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} pick
 */
export function segments(name, choices, chosen, pick) {
  const buttons = choices.map(([value, label]) =>
    button(label, () => pick(value), { "aria-pressed": value === chosen }),
  );
  return h("div.segments", { role: "group", "aria-label": name }, buttons);
}

/**
 * @template {string} Value
 * @param {[Value, string][]} choices
 * @param {Value} value
 * @param {((value: Value) => unknown) | null} pick
 * @param {Record<string, unknown>} [attributes]
 */
export function dropdown(choices, value, pick, attributes) {
  const onchange = (/** @type {Event} */ event) => void pick?.(/** @type {Value} */ (fieldOf(event).value));
  const options = choices.map(([value, label]) => h("option", { value }, label));
  return h("select", { value, onchange, ...attributes }, options);
}

/**
 * A list of things to add, under headings. It acts on a choice and keeps none.
 * @param {string} name
 * @param {Record<string, [string, () => unknown][]>} groups
 */
export function adder(name, groups) {
  const acts = new Map(Object.values(groups).flat());
  const onchange = (/** @type {Event} */ event) => {
    const act = acts.get(fieldOf(event).value);
    fieldOf(event).value = "";
    void act?.();
  };
  const options = Object.entries(groups).map(([label, choices]) =>
    h(
      "optgroup",
      { label },
      choices.map(([choice]) => h("option", { value: choice }, choice)),
    ),
  );
  return h(
    "select.chip.adder",
    { value: "", onchange, title: name, "aria-label": name },
    h("option", { value: "" }, "Add"),
    options,
  );
}

/**
 * Words of the engine, each with the label that it is shown under.
 * @template {string} Word
 * @param {Word[]} words
 * @returns {[Word, string][]}
 */
export function labelled(words) {
  return words.map((word) => [word, title(word)]);
}

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("label.field", null, h("span", null, label), control);
}

/** For a field that blanks alone do not fill. */
export const REQUIRED = { required: true, pattern: String.raw`.*\S.*`, title: "This cannot be blank" };

/**
 * Whether a text has each word of a search, whatever joins its words.
 * @param {string} text
 * @param {string} search
 */
export function matches(text, search) {
  const words = search.toLowerCase().split(/[\s,._-]+/);
  return words.every((word) => text.toLowerCase().includes(word));
}

/** @param {string} word */
export function title(word) {
  return capitalised(spelt(word));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A keyword as it is written in a sentence.
 * @param {string} word
 */
export function spelt(word) {
  return word.replace("flat_footed", "flat-footed").replaceAll("_", " ");
}

/** @param {{ by: string }[]} provokes */
export function swingers(provokes) {
  return provokes.map(({ by }) => by).join(", ") || "no one";
}

/** @param {number} modifier */
export function signed(modifier) {
  return modifier < 0 ? String(modifier) : `+${modifier}`;
}

/** @param {number} length */
export function feet(length) {
  return `${rounded(length)} ft`;
}

/**
 * A height as a token shows it.
 * @param {number} height
 */
export function arrowed(height) {
  return `${height < 0 ? "↓" : "↑"}${Number(Math.abs(height).toFixed(1))}`;
}

/** @param {number} chance */
export function percent(chance) {
  return `${rounded(chance * 100)}%`;
}

/**
 * To two places with a half rounded up, as the engine's own sentences have it.
 * @param {number} number
 */
export function rounded(number) {
  return Math.round(number * 100 + 1e-9) / 100;
}
