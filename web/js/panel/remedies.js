// What would let an attack land. Whatever the page can carry out is a button that does it.

import { carrierOf, creatureOf, tokenOf } from "../board.js";
import { alter, alterAttack, edit } from "../changes.js";
import { button, capitalised } from "../controls.js";
import { h } from "../dom.js";
import { goTo } from "../map/plan.js";
import { state, update } from "../state.js";

/** @typedef {Answer<"attack">["remedies"][number]} Remedy */

/** @type {Partial<Record<Remedy["kind"], (token: Token, remedy: Remedy) => unknown>>} */
const DEEDS = {
  grip: ({ name }, { attack, grip }) => attack !== null && grip && alterAttack(name, attack, { grip }),
  async attack({ name }, { attack }) {
    const other = attack !== null && creatureOf(name)?.attacks?.[attack];
    if (!other) return;
    if (other.ready === false) await alterAttack(name, attack, { ready: true });
    update({ aim: { ...state.aim, with: other.name } });
  },
  stand: ({ name }, { ends }) =>
    alter(name, ({ conditions = [] }) => ({ conditions: conditions.filter((it) => !ends.includes(it)) })),
  height: (token, { by_ft }) =>
    edit({ do: "altitude", name: token.name, feet: carrierOf(token).feet_ft + (by_ft ?? 0) }),
  land: ({ name }, remedy) => goTo(name, remedy),
  move: ({ name }, remedy) => goTo(name, remedy),
  charge: ({ name }, remedy) => goTo(name, remedy),
};

/**
 * @param {string} name the attacker
 * @param {Remedy[]} list
 */
export function remedies(name, list) {
  const token = tokenOf(name);
  const offer = (/** @type {Remedy} */ remedy, /** @type {number} */ index) => {
    const [deed, { text, at }] = [DEEDS[remedy.kind], remedy];
    if (!token || !deed) return h("span.soft", null, index > 0 ? `or ${text}` : `To hit, ${text}.`);
    return button(capitalised(text), () => deed(token, remedy), {
      class: "offer",
      "aria-label": at ? `Go: ${text}` : undefined,
    });
  };
  return (
    list.length > 0 && h("div.chips.remedies", { role: "group", "aria-label": "What would work" }, list.map(offer))
  );
}
