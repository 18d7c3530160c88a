// Controls that write straight into a draft. Lengths and dice go to the engine as they were typed.

import { adder, chip, dropdown, field, labelled, signed, title } from "../controls.js";
import { fieldOf, h } from "../dom.js";

export const WHOLE = { type: "number" };

/** A field for numbers would not keep a plus sign. */
const SIGNED = String.raw`\s*[+\-−]?\d+\s*`;

/**
 * A number as a person would have typed it: 5'10" and not 5.8333.
 * @param {number} number
 */
function typed(number) {
  const inches = Math.round(number * 12);
  const inInches = inches % 3 !== 0 && Math.abs(number * 12 - inches) < 1e-6;
  return inInches ? `${Math.floor(inches / 12)}'${inches % 12}"` : Number(number.toFixed(2));
}

/**
 * @param {object} draft
 * @param {() => void} redraw called when a control adds or removes others
 * @param {() => unknown} [written] called when a control has written
 */
export function inputsOf(draft, redraw, written) {
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) => {
    Reflect.set(draft, key, value);
    written?.();
  };
  const get = (/** @type {string} */ key) => Reflect.get(draft, key);
  /** @type {(label: string, words: string[], add: (word: string) => void) => Child} */
  const more = (label, words, add) =>
    adder(`Add to ${label}`, { [label]: words.map((word) => [title(word), () => [add(word), redraw()]]) });
  /** @type {(label: string, ...controls: Child[]) => Child} */
  const group = (label, ...controls) =>
    h(
      "div.field.group",
      { role: "group", "aria-label": label },
      h("span", null, label),
      h("div.chips", null, controls),
    );
  /** @type {(label: string, key: string, base?: number) => Child} */
  const bonus = (label, key, base = 0) => {
    const read = (/** @type {string} */ text) => {
      if (!new RegExp(`^${SIGNED}$`).test(text)) return text.trim() || undefined;
      return Number(text.replace("−", "-")) + base;
    };
    const value = typeof get(key) === "number" ? signed(get(key) - base) : get(key);
    const oninput = (/** @type {Event} */ event) => set(key, read(fieldOf(event).value));
    const hint = { pattern: SIGNED, title: "A whole number, such as +5" };
    return field(label, h("input", { value, autocomplete: "off", oninput, "data-key": key, ...hint }));
  };
  return {
    /** A number with its sign. It is shown and typed as `base` less than the draft has it. */
    bonus,
    /** @type {(label: string, key: string, more?: Record<string, unknown>) => Child} */
    text(label, key, more = {}) {
      const read = (/** @type {string} */ text) =>
        text.trim() === "" ? undefined : more.type === "number" ? Number(text) : text.trim();
      const value = typeof get(key) === "number" ? typed(get(key)) : get(key);
      const oninput = (/** @type {Event} */ event) => set(key, read(fieldOf(event).value));
      return field(label, h("input", { value, autocomplete: "off", oninput, "data-key": key, ...more }));
    },
    /** @type {(label: string, key: string, choices: [string, string][], blank?: string) => Child} */
    choice(label, key, choices, blank) {
      const none = /** @type {[string, string][]} */ (blank ? [["", blank]] : []);
      return field(
        label,
        dropdown([...none, ...choices], get(key) ?? "", (word) => set(key, word || undefined), { "data-key": key }),
      );
    },
    /** @type {(label: string, key: string) => Child} */
    tick(label, key) {
      const onchange = (/** @type {Event} */ event) => set(key, fieldOf(event).checked);
      const box = h("input", { type: "checkbox", checked: get(key) ?? false, onchange, "data-key": key });
      return h("label.tick", null, box, label);
    },
    /**
     * Yes, no, or left to the engine.
     * @type {(label: string, key: string, blank: string) => Child}
     */
    maybe(label, key, blank) {
      const chosen = typeof get(key) === "boolean" ? (get(key) ? "yes" : "no") : "";
      const pick = (/** @type {string} */ word) => set(key, word ? word === "yes" : undefined);
      return field(label, dropdown([["", blank], ...labelled(["yes", "no"])], chosen, pick, { "data-key": key }));
    },
    /**
     * Any data, as JSON. The browser keeps the form from being sent while it is malformed.
     * @type {(label: string, key: string) => Child}
     */
    json(label, key) {
      const oninput = (/** @type {Event} */ event) => {
        const input = fieldOf(event);
        try {
          set(key, input.value.trim() ? JSON.parse(input.value) : undefined);
          input.setCustomValidity("");
        } catch {
          input.setCustomValidity('Write JSON, such as {"hp": 30}');
        }
      };
      return field(
        label,
        h("input", { value: JSON.stringify(get(key)), autocomplete: "off", oninput, "data-key": key }),
      );
    },
    /**
     * Any of some words.
     * @type {(label: string, key: string, words: string[]) => Child}
     */
    several(label, key, words) {
      const chosen = /** @type {string[]} */ (get(key) ?? []);
      const without = (/** @type {string} */ word) => chosen.filter((other) => other !== word);
      const rest = words.filter((word) => !chosen.includes(word)).sort();
      return group(
        label,
        chosen.map((word) => chip(title(word), true, () => [set(key, without(word)), redraw()])),
        more(label, rest, (word) => set(key, [...chosen, word])),
      );
    },
    /**
     * A whole number for any of some words. One that is left blank is taken out.
     * @type {(label: string, key: string, words: string[]) => Child}
     */
    numbers(label, key, words) {
      const table = /** @type {Record<string, number | undefined>} */ (get(key) ?? {});
      const inputs = inputsOf(table, redraw);
      const rest = words.filter((word) => !Object.keys(table).some((known) => title(known) === title(word)));
      return group(
        label,
        Object.keys(table).map((word) => inputs.bonus(title(word), word)),
        more(label, rest, (word) => set(key, { ...table, [word]: undefined })),
      );
    },
  };
}
