// The ruling on an attack.

import { button, capitalised, chip, dropdown, feet, field } from "../controls.js";
import { drawing, fieldOf, h } from "../dom.js";
import { good } from "../engine.js";
import { goTo } from "../map/plan.js";
import { downloadPicture } from "../pictures.js";
import { openCharge } from "../questions.js";
import { state, update } from "../state.js";
import { chargeOffer } from "./charge.js";
import { attackOdds } from "./odds.js";
import { remedies } from "./remedies.js";
import { safeSteps } from "./threats.js";
import { swings } from "./turn.js";
import { figures, once, reasons, verdict, warnings } from "./working.js";

/** @param {Aim} choices */
export function aimAt(choices) {
  update({ aim: { ...state.aim, ...choices } });
}

/** @param {NonNullable<Aim["cover"]>} cover */
function coverLabel(cover) {
  if (cover === "cover") return "Cover";
  return cover === "none" ? "No cover" : `${capitalised(cover)} cover`;
}

/** The charge that was just made, while the attack that is asked about is the one that ends it. */
function chargeMade() {
  const { moved, aim, selected } = state;
  if (moved?.route.answer !== "charge" || moved.name !== selected) return;
  const isSame = aim.with === moved.aim.with && aim.wheel === moved.aim.wheel;
  return isSame && !aim.cover && !aim.aid && !aim.object ? moved.route : undefined;
}

/** @param {Answer<"attack">} answer */
function measures(answer) {
  const { distance_ft, reach_ft, cover, concealment, flank, flanked, provokes } = answer;
  return figures([
    ["Distance", feet(distance_ft)],
    reach_ft !== null && ["Reach", feet(reach_ft)],
    ["Cover", cover === "cover" ? "yes" : cover],
    concealment !== "none" && ["Concealment", concealment],
    state.board.has_flanking && reach_ft !== null && ["Flanking", flank ? `with ${flank.ally}` : "no"],
    flanked && !flank && ["Target", "flanked"],
    ...attackOdds(chargeMade() ?? answer),
    answer.sneak_attack && ["Sneak attack", "open"],
    provokes.length > 0 && ["Provokes", h("span.swings", null, provokes.join(", "))],
  ]);
}

function coverChoice() {
  const { covers } = state.board;
  const choices = covers.map((cover) => /** @type {[string, string]} */ ([cover, coverLabel(cover)]));
  const pick = (/** @type {string} */ word) => aimAt({ cover: covers.find((cover) => cover === word) });
  return dropdown([["", "Cover: by the map"], ...choices], state.aim.cover ?? "", pick, {
    class: state.aim.cover ? "chip set" : "chip",
    "aria-label": "Overrule the cover",
  });
}

/**
 * @param {string} name
 * @param {Answer<"attack">} answer
 */
function betterPlace(name, { better }) {
  const at = better?.at;
  return (
    better &&
    h(
      "div.better",
      null,
      h("p.grow", null, capitalised(better.text)),
      at && button("Go there", () => goTo(name, better), { class: "offer" }),
    )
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
  ];
}

/** What is seldom chosen. The heading says which of it is. */
function options() {
  const { ignore_dr, aid, object, cover } = state.aim;
  const chosen = [ignore_dr && "overcomes DR", aid && "aid another", object && "object", cover && coverLabel(cover)];
  return h(
    "details.options",
    null,
    h("summary", null, chosen.filter(Boolean).join(", ") || "DR, aid, objects and cover"),
    h(
      "div.chips",
      null,
      chip("Overcomes DR", Boolean(ignore_dr), () => aimAt({ ignore_dr: !ignore_dr })),
      chip("Aid another", Boolean(aid), () => aimAt({ aid: !aid, object: false, damage: "" })),
      chip("Object", Boolean(object), () => aimAt({ object: !object, aid: false })),
      coverChoice(),
    ),
  );
}

/** @param {string} name the attacker */
export function attackTab(name) {
  const [rolled, charge] = [good(state.answers.damage), chargeMade() ? undefined : openCharge()];
  const unoffered = (/** @type {{ kind: string }} */ { kind }) => kind !== "charge" || !charge?.legal;
  const side = good(state.answers.side);
  const made = chargeMade();
  return once(state.answers.attack, (answer) => [
    verdict(
      made ? { headline: answer.headline, notes: ["The odds are those of its charge."] } : answer,
      answer.can_attack,
      [...(rolled ?? answer).warnings, ...answer.remedies],
    ),
    charge?.legal && chargeOffer(charge),
    remedies(name, answer.remedies.filter(unoffered)),
    answer.provokes.length > 0 && safeSteps(name),
    betterPlace(name, answer),
    measures(answer),
    swings(answer.provokes),
    warnings((rolled ?? answer).warnings),
    !answer.can_attack && !charge?.legal && chargeOffer(charge),
    h("div", null, damage(), options()),
    side &&
      h(
        "figure",
        null,
        drawing(side.svg),
        button("Save", () => downloadPicture(side.svg, "side-view", "png"), { "aria-label": "Save the side view" }),
      ),
    answer.can_attack && !charge?.legal && chargeOffer(charge),
    reasons((made ?? rolled ?? answer).reasons, (rolled ?? answer).warnings),
  ]);
}
