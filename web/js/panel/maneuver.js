// The ruling on a maneuver.

import { change, send } from "../changes.js";
import { capitalised, dropdown, labelled, button, signed } from "../controls.js";
import { h } from "../dom.js";
import { chosenManeuver, maneuvers } from "../questions.js";
import { state, update } from "../state.js";
import { advantage, chance, defense } from "./odds.js";
import { swings } from "./turn.js";
import { figures, once, reasons, verdict, warnings } from "./working.js";

/** @param {Answer<"maneuver">} answer */
function ruling(answer) {
  const { possible, in_reach, odds, provokes, push, pull } = answer;
  const { words } = state.board;
  return [
    verdict(answer, possible && in_reach, answer.warnings),
    possible &&
      figures([
        ["In reach", in_reach ? "yes" : "no"],
        odds && [capitalised(words.maneuver), signed(odds.bonus)],
        advantage("Roll", answer.attacker.advantage),
        odds && [capitalised(words.maneuver_defense), defense(odds.defense)],
        advantage("Defense roll", answer.defender.advantage),
        odds && ["To succeed", chance(odds.needs, odds.success)],
        ["Provokes", provokes.join(", ") || "no one"],
        push.length > 0 && ["Pushed to", push.join(" → ")],
        pull && ["Pulled to", `${pull}`],
      ]),
    swings(provokes),
    answer.edits.length > 0 &&
      h(
        "div.chips",
        null,
        button("It succeeds", () => change(() => send(answer.edits)), { class: "offer" }),
      ),
    warnings(answer.warnings),
    reasons(answer.reasons, answer.warnings),
  ];
}

export function maneuverChoice() {
  return dropdown(labelled(maneuvers()), chosenManeuver(), (maneuver) => update({ maneuver }), {
    "aria-label": "Maneuver",
  });
}

export function maneuverTab() {
  return once(state.answers.maneuver, ruling);
}
