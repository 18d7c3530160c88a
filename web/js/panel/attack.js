// The ruling on an attack.

import { button, chip, feet, field, percent, rounded, title } from "../controls.js";
import { drawing, fieldOf, h } from "../dom.js";
import { good } from "../engine.js";
import { downloadPicture } from "../pictures.js";
import { state, update } from "../state.js";
import { once, reasons, verdict } from "./working.js";

/** @param {Aim} choices */
export function aimAt(choices) {
  update({ aim: { ...state.aim, ...choices } });
}

/** @param {Answer<"attack">} answer */
function figures({ distance_ft, reach_ft, cover, flank, roll, odds }) {
  const all = [
    ["Distance", feet(distance_ft)],
    ["Reach", reach_ft === null ? "ranged" : feet(reach_ft)],
    ["Cover", cover === "cover" ? "yes" : cover],
    ["Flanking", flank ? `with ${flank.ally}` : "no"],
    roll !== "normal" && ["Roll", roll],
    odds && ["To hit", `${odds.needs}+, ${percent(odds.hit)}`],
    typeof odds?.mean_damage === "number" && ["Mean damage", rounded(odds.mean_damage)],
  ];
  return h(
    "dl.figures",
    null,
    all.map((pair) => pair && h("div", null, h("dt", null, pair[0]), h("dd", null, pair[1]))),
  );
}

function damage() {
  const { aim, answers } = state;
  const oninput = (/** @type {Event} */ event) => aimAt({ damage: fieldOf(event).value });
  const dealt = good(answers.damage)?.damage?.dealt;
  return [
    h(
      "div.damage",
      null,
      field(
        "Damage rolled",
        h("input", { value: aim.damage, placeholder: "13 + 4 fire", autocomplete: "off", disabled: aim.aid, oninput }),
      ),
      h("output", null, dealt !== undefined && ["deals ", h("b", null, dealt)]),
    ),
    once(answers.damage, () => null),
    h(
      "div.chips",
      null,
      chip("Overcomes DR", Boolean(aim.ignore_dr), () => aimAt({ ignore_dr: !aim.ignore_dr })),
      chip("Aid another", Boolean(aim.aid), () => aimAt({ aid: !aim.aid, object: false, damage: "" })),
      chip("Object", Boolean(aim.object), () => aimAt({ object: !aim.object, aid: false })),
    ),
  ];
}

export function attackTab() {
  const side = good(state.answers.side);
  return once(state.answers.attack, (answer) => [
    verdict(answer.verdict, answer.can_attack),
    answer.remedies.length > 1 &&
      h(
        "div.remedies",
        null,
        h("h3", null, "What would work"),
        h(
          "ul",
          null,
          answer.remedies.map(({ text }) => h("li", null, title(text))),
        ),
      ),
    figures(answer),
    side &&
      h(
        "figure",
        null,
        drawing(side.svg),
        button("Save", () => downloadPicture(side.svg, "side-view", "png"), { "aria-label": "Save the side view" }),
      ),
    h("div", null, damage()),
    reasons((good(state.answers.damage) ?? answer).reasons),
  ]);
}
