// The ruling on a maneuver.

import { dropdown, labelled, percent, signed } from "../controls.js";
import { state, update } from "../state.js";
import { figures, once, reasons, verdict, warnings } from "./working.js";

/** @param {Answer<"maneuver">} answer */
function ruling(answer) {
  const { possible, in_reach, odds, provokes, push, pull } = answer;
  return [
    verdict(answer.verdict, possible && in_reach, answer.warnings),
    possible &&
      figures([
        ["In reach", in_reach ? "yes" : "no"],
        odds && ["Bonus", signed(odds.bonus)],
        odds && ["Defense", odds.defense],
        odds && ["To succeed", `${odds.needs}+, ${percent(odds.success)}`],
        ["Provokes", provokes.join(", ") || "no one"],
        push.length > 0 && ["Pushed to", push.join(" → ")],
        pull && ["Pulled to", `${pull}`],
      ]),
    warnings(answer.warnings),
    reasons(answer.reasons, answer.warnings),
  ];
}

export function maneuverChoice() {
  const names = [...new Set([...state.catalog.maneuvers, "another maneuver"])];
  return dropdown(labelled(names), state.maneuver, (maneuver) => update({ maneuver }), { "aria-label": "Maneuver" });
}

export function maneuverTab() {
  return once(state.answers.maneuver, ruling);
}
