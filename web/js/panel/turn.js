// The buttons of a round: a creature's turn, its grapple, and its foes' attacks of opportunity.

import { carrierOf, creatureOf, select, tokenOf } from "../board.js";
import { edit } from "../changes.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { hover } from "../map/plan.js";
import { state, update } from "../state.js";
import { spend, startTurn } from "../turn.js";
import { row } from "./working.js";

/**
 * @param {Token} token
 * @param {Child} effects the chips of those that last until its turn
 * @param {Child} last
 */
export function turnRow(token, effects, last) {
  const { name, expiring, reactions_left } = token;
  const isAloft = token.flies && Boolean(creatureOf(carrierOf(token).name)?.elevation);
  const ends = expiring.length > 0 ? `, which ends ${expiring.join(", ")}` : "";
  const left = `${reactions_left} swing${reactions_left === 1 ? "" : "s"} left`;
  return row(
    "Turn",
    button("Start turn", () => startTurn(name), { class: "chip offer", title: `Start its turn${ends} (N)` }),
    effects,
    isAloft && button("Hover", () => hover(token), { class: "chip", title: "Stay where it is this turn" }),
    reactions_left !== null && h("span.soft.left", { title: "Attacks of opportunity, until its turn" }, left),
    last,
  );
}

/**
 * A button for each foe that gets a swing and has a number of them to count.
 * @param {string[]} names
 */
export function swings(names) {
  const counted = [...new Set(names)].filter((name) => tokenOf(name)?.reactions_left);
  const offer = (/** @type {string} */ name) =>
    button(name, () => spend(name), { class: "chip", "aria-label": `Spend ${name}'s swing` });
  return (
    counted.length > 0 && h("div.chips.spend", null, h("span.soft", null, "Spend the swing of"), counted.map(offer))
  );
}

/** @param {Token} token */
export function grappleRows({ name, holds }) {
  const holders = state.board.tokens.filter((other) => other.holds === name);
  /** @type {(label: string, other: string, maneuver: string) => Child} */
  const attempt = (label, other, maneuver) =>
    button(label, () => [select(name, other), update({ tab: "maneuver", maneuver })], { class: "chip" });
  const release = () => edit({ do: "conditions", name, remove: ["grappled"] });
  return [
    holds &&
      row("Grapple", attempt(`Keep hold of ${holds}`, holds, "grapple"), button("Release", release, { class: "chip" })),
    holders.length > 0 &&
      row(
        "Held",
        holders.map((holder) => attempt(`Escape ${holder.name}`, holder.name, "escape")),
      ),
  ];
}
