// The ruling on the move that was just made.

import { button, feet, iconButton } from "../controls.js";
import { travel } from "../changes.js";
import { h } from "../dom.js";
import { state, update } from "../state.js";
import { reasons, verdict } from "./working.js";

export function moveCard() {
  const { moved } = state;
  if (!moved) return [];
  const { route, safer } = moved;
  const takeSafer = () => update({ moved: safer && { ...moved, route: safer, safer: undefined } });
  const swings = safer?.provokes.map(({ by }) => by).join(", ") || "no one";
  return h(
    "section.card",
    { "aria-label": "Last move" },
    h(
      "header",
      null,
      h("h3.grow", null, "Last move"),
      button("Take it back", () => travel("undo")),
      iconButton("close", "Dismiss", () => update({ moved: null })),
    ),
    verdict(route.verdict, route.legal),
    !route.legal && h("p.soft", null, "The move is made all the same: you have the last word."),
    safer &&
      button(`Take the safest route: ${feet(safer.cost_ft ?? 0)}, provokes ${swings}`, takeSafer, { class: "offer" }),
    reasons(route.reasons),
  );
}
