// The ruling on the move that was just made.

import { button, feet, iconButton, swingers } from "../controls.js";
import { travel } from "../changes.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { takeSaferRoute } from "../map/plan.js";
import { state, update } from "../state.js";
import { swings } from "./turn.js";
import { figures, reasons, verdict, warnings } from "./working.js";

export function moveCard() {
  const { moved } = state;
  if (!moved) return [];
  const { route, safer, spent } = moved;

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
      verdict(route, route.legal, route.warnings),
      iconButton("close", "Dismiss", () => update({ moved: null })),
    ),
    !route.legal && h("p.soft", null, "The move is made all the same: you have the last word."),

    (checks.length > 0 || falling_dice > 0) &&
      figures([...checks.map(check), falling_dice > 0 && ["Falling damage", `${falling_dice}d6`]]),
    swings(route.provokes.map(({ by }) => by).filter((by) => !spent.includes(by))),
    safer &&
      button(
        `Take the safest route: ${feet(safer.cost_ft ?? 0)}, provokes ${swingers(safer.provokes)}`,
        takeSaferRoute,
        { class: "offer" },
      ),
    warnings(route.warnings),
    h(
      "footer",
      null,
      h("details.grow", null, h("summary", null, "Why"), reasons(route.reasons, route.warnings)),
      spent.length === 0 &&
        button([icon("undo"), h("span", null, "Take it back")], () => travel("undo"), {
          class: "chip",
          "aria-label": "Take it back",
        }),
    ),
  );
}
