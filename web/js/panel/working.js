// An answer as the panel shows it: the verdict, then each reason with a badge that opens its rule.

import { button } from "../controls.js";
import { showRule } from "../dialogs/rule.js";
import { h, quoted } from "../dom.js";
import { messageOf, Refusal } from "../engine.js";
import { icon } from "../icons.js";

/**
 * @param {{ headline: string, notes: string[] }} answer
 * @param {boolean} [yes] whether the answer is yes, if it is a yes or a no
 * @param {{ text: string }[]} [shown] warnings and remedies that are shown elsewhere, and so need no note
 */
export function verdict({ headline, notes }, yes, shown = []) {
  const mark = yes === undefined ? null : icon(yes ? "yes" : "close");
  const isShown = (/** @type {string} */ note) =>
    shown.some(({ text }) => note.toLowerCase().includes(text.toLowerCase()));
  const rest = notes.filter((note) => !isShown(note)).map((note) => [" ", quoted(note)]);
  return h(
    "p.verdict",
    { class: mark && (yes ? "yes" : "no"), "aria-live": "polite" },
    mark,
    h("span", null, h("b", null, quoted(headline)), rest),
  );
}

/**
 * @param {string} label
 * @param {Child[]} controls
 */
export function row(label, ...controls) {
  return h(
    "div.row",
    { role: "group", "aria-label": label },
    h("span.label", null, label),
    h("div.chips", null, controls),
  );
}

/** @param {([string, Child] | false | null | undefined)[]} pairs each a label and its figure */
export function figures(pairs) {
  return h(
    "dl.figures",
    null,
    pairs.map((pair) => pair && h("div", null, h("dt", null, pair[0]), h("dd", null, pair[1]))),
  );
}

/** @param {Reason[]} list the figures that an answer lacked */
export function warnings(list) {
  return list.length > 0 && h("div.problems.lacking", { role: "note", "aria-label": "Left out" }, reasons(list));
}

/**
 * @param {Reason[]} all
 * @param {Reason[]} [shown] those that are shown elsewhere
 */
export function reasons(all, shown = []) {
  const list = all.filter(({ text }) => !shown.some((other) => other.text === text));
  const item = (/** @type {Reason} */ { text, rule, source }) =>
    h(
      "li",
      null,
      h("span", null, quoted(text)),
      button(source, () => showRule(rule), {
        class: `badge ${source}`,
        title: `Read the rule: ${rule}`,
        "aria-label": `${source}: read the rule ${rule}`,
      }),
    );
  return list.length > 0 && h("ul.reasons", null, list.map(item));
}

/**
 * What to show for an answer that may be an error, or not have come yet.
 * @template {Reply} Given
 * @param {Given | undefined} reply
 * @param {(answer: Exclude<Given, { answer: "error" }>) => Child} show
 */
export function once(reply, show) {
  if (reply?.answer === "error") return h("p.refusal", null, quoted(messageOf(new Refusal(reply))));
  return reply && show(/** @type {Exclude<Given, { answer: "error" }>} */ (reply));
}
