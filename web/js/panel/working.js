// An answer as the panel shows it: the verdict, then each reason with a badge that opens its rule.

import { button } from "../controls.js";
import { showRule } from "../dialogs/rule.js";
import { h } from "../dom.js";
import { messageOf } from "../engine.js";
import { icon } from "../icons.js";

/**
 * @param {string} text
 * @param {boolean} [yes] whether the answer is yes, if it is a yes or a no
 */
export function verdict(text, yes) {
  const mark = yes === undefined ? null : icon(yes ? "yes" : "close");
  const [first, ...rest] = text.split(/(?<=\. )/);
  return h(
    "p.verdict",
    { class: mark && (yes ? "yes" : "no"), "aria-live": "polite" },
    mark,
    h("span", null, h("b", null, first), rest.join("")),
  );
}

/** @param {Reason[]} list */
export function reasons(list) {
  const item = (/** @type {Reason} */ { text, rule, source }) =>
    h(
      "li",
      null,
      h("span", null, text),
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
  if (reply?.answer === "error") return h("p.refusal", null, messageOf(reply.error));
  return reply && show(/** @type {Exclude<Given, { answer: "error" }>} */ (reply));
}
