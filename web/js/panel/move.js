// The ruling on the move that was just made.

import { select } from "../board.js";
import { travel } from "../changes.js";
import { button, feet, iconButton, swingers } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { takeSaferRoute } from "../map/plan.js";
import { state, update } from "../state.js";
import { attackOdds } from "./odds.js";
import { swings } from "./turn.js";
import { figures, reasons, verdict, warnings } from "./working.js";

/**
 * What there is to roll.
 * @param {Moved} moved
 */
function rolls({ route, strike }) {
  if (route.answer !== "move") return null;
  /** @type {import("./odds.js").Figure[]} */
  const all = route.checks.map(({ by, skill, at, dc }) => [
    by ? `Past ${by}` : `${skill} at ${at}`,
    dc === null ? "DC unknown" : `DC ${dc}`,
  ]);
  if (route.falling_dice > 0) all.push(["Falling damage", `${route.falling_dice}d6`]);
  if (strike) all.push(["Strikes with", strike.with], ...attackOdds(strike));
  return all.length > 0 && figures(all);
}

/**
 * A button for each foe that may follow a step. It shows where that foe can stand.
 * @param {Moved} moved
 */
function followers({ name, route }) {
  const follow = (/** @type {string} */ foe) =>
    button(`${foe} follows`, () => [select(foe, name), update({ tab: "approach", gait: "step" })], { class: "chip" });
  return route.answer === "move" && route.followed_by.length > 0 && h("div.chips", null, route.followed_by.map(follow));
}

export function moveCard() {
  const { moved } = state;
  if (!moved) return [];
  const { route, safer, spent, strike } = moved;
  const swingsAt = [...route.provokes.map(({ by }) => by), ...(route.answer === "move" ? route.trampled : [])];
  const working = [...route.reasons, ...(strike?.reasons ?? [])];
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
    rolls(moved),
    swings(swingsAt.filter((by) => !spent.includes(by))),
    followers(moved),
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
      h("details.grow", null, h("summary", null, "Why"), reasons(working, route.warnings)),
      spent.length === 0 &&
        route.cost_ft !== 0 &&
        button([icon("undo"), h("span", null, "Take it back")], () => travel("undo"), {
          class: "chip",
          "aria-label": "Take it back",
        }),
    ),
  );
}
