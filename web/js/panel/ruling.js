// What the selected creature can do: its threat, or with a target, an attack, a maneuver or an approach.

import { listed, select, tokenOf } from "../board.js";
import { dropdown, iconButton, labelled, segments } from "../controls.js";
import { h } from "../dom.js";
import { reveal } from "../map/camera.js";
import { state, update } from "../state.js";
import { approachTab } from "./approach.js";
import { aimAt, attackTab } from "./attack.js";
import { maneuverChoice, maneuverTab } from "./maneuver.js";
import { threats } from "./threats.js";
import { once, reasons } from "./working.js";

function wheelChoice() {
  const wheels = state.catalog.wheels;
  const pick = (/** @type {string} */ word) => aimAt({ wheel: wheels.find((wheel) => wheel === word) });
  return dropdown([["", "Any wheel"], ...labelled(wheels)], state.aim.wheel ?? "", pick, { "aria-label": "Wheel" });
}

/** @param {string} name */
function aimAtCreature(name) {
  const token = tokenOf(name);
  select(state.selected, name || null);
  if (token) reveal(token.at, token.width);
}

/** While the map shows sight: what the creature sees, or what it and its target make of each other. */
function sight() {
  const { view, sees, seen } = state.answers;
  const answers = state.target ? [sees, seen] : [view];
  const lines = answers.map((reply) =>
    once(reply, (it) => h("details", null, h("summary", null, it.verdict), reasons(it.reasons))),
  );
  return answers.some(Boolean) && h("div.sight", { role: "group", "aria-label": "Sight" }, lines);
}

export function rulingCard() {
  const { selected, target, tab } = state;
  if (!selected) return [];
  const others = listed()
    .filter(({ name }) => name !== selected)
    .map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  /** @type {[State["tab"], string][]} */
  const tabs = [
    ["attack", "Attack"],
    ["maneuver", "Maneuver"],
    ["approach", "Where to stand"],
  ];
  const content = { attack: attackTab, maneuver: maneuverTab, approach: approachTab }[tab];
  return h(
    "section.card",
    { "aria-label": "Ruling" },
    h(
      "div.question",
      null,
      h("h3", null, "Target"),
      dropdown([["", "Click a foe, or choose…"], ...others], target ?? "", aimAtCreature, {
        class: "grow",
        "aria-label": "Target",
      }),
      target && (tab === "maneuver" ? maneuverChoice() : state.board.has_wheels && wheelChoice()),
      target && iconButton("swap", "Swap attacker and target", () => select(target, selected), { class: "bare swap" }),
      target && segments("Question", tabs, tab, (tab) => update({ tab })),
    ),
    h("div.answer", { tabindex: -1 }, sight(), target ? content(selected) : threats(selected)),
  );
}
