// What would let an attack land. Each remedy that carries edits, or names another attack, is a button.

import { creatureOf } from "../board.js";
import { change, send } from "../changes.js";
import { button, capitalised } from "../controls.js";
import { h } from "../dom.js";
import { charge, goTo } from "../map/plan.js";
import { state, update } from "../state.js";

/** @typedef {Answer<"attack">["remedies"][number]} Remedy */

/**
 * @param {string} name
 * @param {Remedy} remedy
 */
async function take(name, remedy) {
  const { kind, edits, attack } = remedy;
  if (kind === "charge") return charge();
  if (kind === "move") return goTo(name, remedy);
  if (edits.length > 0) await change(() => send(edits));
  if (kind === "attack" && attack !== null) {
    update({ aim: { ...state.aim, with: creatureOf(name)?.attacks?.[attack]?.name } });
  }
}

/**
 * @param {string} name the attacker
 * @param {Remedy[]} list
 */
export function remedies(name, list) {
  const offer = (/** @type {Remedy} */ remedy, /** @type {number} */ index) => {
    const { kind, edits, text, at } = remedy;
    if (edits.length === 0 && kind !== "attack")
      return h("span.soft", null, index > 0 ? `or ${text}` : `To hit, ${text}.`);
    return button(capitalised(text), () => take(name, remedy), {
      class: "offer",
      "aria-label": at ? `Go: ${text}` : undefined,
    });
  };
  return (
    list.length > 0 && h("div.chips.remedies", { role: "group", "aria-label": "What would work" }, list.map(offer))
  );
}
