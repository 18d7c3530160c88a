// The ruling on the move that was just made.

import { button, feet, iconButton, rounded, signed, swingers } from "../controls.js";
import { travel } from "../changes.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { state, update } from "../state.js";
import { figures, reasons, toHit, verdict, warnings } from "./working.js";

export function moveCard() {
  const { moved } = state;
  if (!moved) return [];
  const { route, safer } = moved;
  const takeSafer = () => update({ moved: safer && { ...moved, route: safer, safer: undefined } });
  const odds = route.answer === "charge" && route.odds;
  const { checks = [], falling_dice = 0 } = route.answer === "move" ? route : {};
  const check = (/** @type {(typeof checks)[number]} */ { by, skill, at, dc }) =>
    /** @type {[string, string]} */ ([
      by ? `Past ${by}` : `${skill} at ${at}`,
      dc === null ? "DC unknown" : `DC ${dc}`,
    ]);
  return h(
    "section.card",
    { "aria-label": "Last move" },
    h(
      "header",
      null,
      verdict(route.verdict, route.legal, route.warnings),
      iconButton("close", "Dismiss", () => update({ moved: null })),
    ),
    !route.legal && h("p.soft", null, "The move is made all the same: you have the last word."),
    odds &&
      figures([
        ["Attack roll", signed(odds.bonus)],
        ["To hit", toHit(odds)],
        odds.mean_damage !== null && ["Mean damage", rounded(odds.mean_damage)],
      ]),
    (checks.length > 0 || falling_dice > 0) &&
      figures([...checks.map(check), falling_dice > 0 && ["Falling damage", `${falling_dice}d6`]]),
    safer &&
      button(`Take the safest route: ${feet(safer.cost_ft ?? 0)}, provokes ${swingers(safer.provokes)}`, takeSafer, {
        class: "offer",
      }),
    warnings(route.warnings),
    h(
      "footer",
      null,
      h("details.grow", null, h("summary", null, "Why"), reasons(route.reasons, route.warnings)),
      button([icon("undo"), h("span", null, "Take it back")], () => travel("undo"), {
        class: "chip",
        "aria-label": "Take it back",
      }),
    ),
  );
}
