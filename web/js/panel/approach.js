// The places from which the target can be hit. A click on one goes there.

import { alter } from "../changes.js";
import { button, feet, swingers } from "../controls.js";
import { h } from "../dom.js";
import { move } from "../map/plan.js";
import { samePlace, tokenOf } from "../board.js";
import { state } from "../state.js";
import { chargeOffer } from "./charge.js";
import { once, reasons, verdict } from "./working.js";

const MOST_LISTED = 30;

/** @typedef {Answer<"approach">["places"][number]} Place */

/** @param {Place} place */
async function go({ at, as, grip, with: used }) {
  const token = tokenOf(state.selected);
  if (!token) return;
  if (grip) {
    await alter(token.name, ({ attacks = [] }) => ({
      attacks: attacks.map((attack) => (attack.name === used ? { ...attack, grip } : attack)),
    }));
  }
  if (!samePlace(token.at, at)) await move(token.name, at, as, true);
}

/**
 * @param {Place} place
 * @param {number} index
 */
function line(place, index) {
  const notes = [
    place.provokes.length > 0 && `provokes ${swingers(place.provokes)}`,
    place.flanking && "flanks",
    place.cover && "target has cover",
    place.into_melee && "shoots into melee",
    place.hit_back ? "can be hit back" : "cannot be hit back",
    place.grip && `${place.grip} grip`,
    place.feet_ft !== 0 && `standing at ${feet(place.feet_ft)}`,
    place.squeezed_into && "squeezed",
  ];
  const cost = place.cost_ft === 0 ? "Stay" : place.as === "step" ? "5-ft step" : feet(place.cost_ft);
  const label = [
    h("span.rank", null, `#${index + 1}`),
    h("b", null, `${place.at}`),
    h("span", null, cost),
    h("span.soft", null, notes.filter(Boolean).join(", ")),
  ];
  return h(
    "li",
    null,
    button(label, () => go(place), { title: "Go there" }),
  );
}

export function approachTab() {
  return once(state.answers.approach, (answer) => [
    verdict(answer.verdict, answer.places.length > 0),
    chargeOffer(answer.charge),
    h("ol.places", null, answer.places.slice(0, MOST_LISTED).map(line)),
    reasons(answer.reasons),
  ]);
}
