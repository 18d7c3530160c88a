// Whom the selected creature threatens, who threatens it, and the steps that get it clear.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { good } from "../engine.js";
import { stepTo } from "../map/plan.js";
import { state } from "../state.js";
import { swings } from "./turn.js";
import { once, reasons, row, verdict } from "./working.js";

/** @param {string} name */
export function safeSteps(name) {
  const { opportunity = [], safe_steps = [] } = good(state.answers.threatened) ?? {};
  const { step } = state.board.words;
  const offer = (/** @type {Pair} */ to) =>
    button(`${to}`, () => stepTo(name, to), { class: "chip offer", "aria-label": `Step to ${to}` });
  return opportunity.length > 0 && safe_steps.length > 0 && row(`Safe ${step}`, safe_steps.map(offer));
}

/** @param {string} name */
export function threats(name) {
  const { threat, threatened } = state.answers;
  return [
    once(threat, (answer) => verdict(answer)),
    once(threatened, (answer) =>
      h(
        "div.threatened",
        { class: answer.by.length > 0 && "problems", role: "group", "aria-label": "Threatened" },
        verdict(answer),
        safeSteps(name),
        swings(answer.opportunity),
      ),
    ),
    reasons([threat, threatened].flatMap((answer) => good(answer)?.reasons ?? [])),
  ];
}
