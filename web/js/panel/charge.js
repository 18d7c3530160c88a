// Whether a charge at the target is open, and the button that makes it.

import { button, feet, percent, swingers } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { charge } from "../map/plan.js";
import { actionPoints } from "./odds.js";
import { reasons } from "./working.js";

/** @param {NonNullable<Charge["odds"]>} odds */
function hits({ needs, hit }) {
  if (needs === null) return `hits ${percent(hit)} of the time`;
  return needs === 1 ? "hits with no roll" : `hits on ${needs}+ (${percent(hit)})`;
}

/** @param {Charge | null | undefined} answer */
export function chargeOffer(answer) {
  if (!answer) return null;
  const { legal, at, cost_ft, path_ft, odds, provokes } = answer;
  const gist = [
    `${feet(cost_ft ?? 0)} to ${at}`,
    path_ft.at(-1) !== path_ft[0] && `ending at a height of ${feet(path_ft.at(-1) ?? 0)}`,
    actionPoints(answer.action_points),
    odds && hits(odds),
    `provokes ${swingers(provokes)}`,
  ];
  const summary = legal
    ? [h("b", null, "A charge is open"), ` with ${answer.with}: ${gist.filter(Boolean).join(", ")}.`]
    : answer.verdict;
  return h(
    "div.charge",
    { class: legal && "open", role: "group", "aria-label": "Charge" },
    h(
      "details.grow",
      null,
      h("summary", null, summary, answer.warnings.length > 0 && legal && [" ", icon("warn")]),
      reasons(answer.reasons),
    ),
    legal && button("Charge", charge, { class: "primary" }),
  );
}
