// The places from which the target can be hit. A click on one goes there.

import { strikesInPassing } from "../board.js";
import { button, capitalised, feet, swingers } from "../controls.js";
import { h } from "../dom.js";
import { goTo, takePass } from "../map/plan.js";
import { MOST_NUMBERED } from "../map/zones.js";
import { state } from "../state.js";
import { chargeOffer } from "./charge.js";
import { actionPoints } from "./odds.js";
import { figures, once, reasons, verdict } from "./working.js";

/** @typedef {Answer<"approach">["places"][number]} Place */

/**
 * @param {Place} place
 * @param {string} rank
 */
function line(place, rank) {
  const notes = [
    actionPoints(place.action_points),
    place.provokes.length > 0 && `provokes ${swingers(place.provokes)}`,
    place.attack_provokes.length > 0 && `the attack provokes ${place.attack_provokes.join(", ")}`,
    place.followed_by.length > 0 && `${place.followed_by.join(", ")} may follow`,
    place.flanking && "flanks",
    place.cover && "target has cover",
    place.into_melee && "shoots into melee",
    place.hit_back ? "can be hit back" : "cannot be hit back",
    place.grip && `${place.grip} grip`,
    (place.aloft || place.feet_ft !== 0) && `${place.aloft ? "flying" : "standing"} at ${feet(place.feet_ft)}`,
    place.squeezed_into && "squeezed",
  ];
  const cost =
    place.cost_ft === 0 ? "Stay" : place.as === "step" ? capitalised(state.board.words.step) : feet(place.cost_ft);
  const label = [
    h("span.rank", null, rank),
    h("b", null, `${place.squeezed_into ?? place.at}`),
    h("span", null, cost),
    h("span.soft", null, notes.filter(Boolean).join(", ")),
  ];
  return h(
    "li",
    null,
    button(label, () => state.selected && goTo(state.selected, place), { title: "Go there" }),
  );
}

/** @param {Answer<"approach">["pass"]} pass */
function passOffer(pass) {
  if (!pass.legal) return strikesInPassing() && h("p.soft", null, pass.headline);
  return h(
    "div.charge.open",
    { role: "group", "aria-label": "Strike in passing" },
    h("details.grow", null, h("summary", null, h("b", null, "A pass is open. "), pass.verdict), reasons(pass.reasons)),
    button("Strike", takePass, { class: "primary" }),
  );
}

export function approachTab() {
  return once(state.answers.approach, (answer) => [
    verdict(answer, answer.places.length > 0),
    answer.reached_up_to_ft !== null && figures([["Can be hit up to a height of", feet(answer.reached_up_to_ft)]]),
    chargeOffer(answer.charge),
    passOffer(answer.pass),
    answer.this_round &&
      h("div.beyond", null, h("h3", null, "This round"), h("ul.places", null, line(answer.this_round, "!"))),
    answer.beyond_reach &&
      h("div.beyond", null, h("h3", null, "Beyond its reach"), h("ul.places", null, line(answer.beyond_reach, "↑"))),
    h(
      "ol.places",
      null,
      answer.places.slice(0, MOST_NUMBERED).map((place, index) => line(place, `#${index + 1}`)),
    ),
    reasons(answer.reasons),
  ]);
}
