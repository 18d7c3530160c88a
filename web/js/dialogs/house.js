// House rules: every switch and number of the rule set in force.

import { edit } from "../changes.js";
import { button, dropdown, labelled, matches } from "../controls.js";
import { fieldOf, h, quoted } from "../dom.js";
import { ask, messageOf } from "../engine.js";
import { state } from "../state.js";
import { showDialog } from "./dialog.js";

/** @typedef {Answer<"rules">["keys"][number]} Key */
/** @typedef {(key: string, value: Key["value"] | null) => unknown} Setter */
/** @typedef {{ value: Key["value"] | null, why: string }} Refused */

/**
 * @param {Key} entry
 * @param {Setter} set
 * @param {Refused} [refused]
 */
function control({ key, value, choices }, set, refused) {
  const named = { "aria-label": key, "aria-invalid": refused && true };
  if (typeof value === "boolean")
    return h("input", { ...named, type: "checkbox", checked: value, onchange: () => void set(key, !value) });
  if (typeof value === "string" && choices.length > 0)
    return dropdown(labelled(choices), value, (word) => set(key, word), named);
  const read = (/** @type {string} */ text) => {
    if (Array.isArray(value))
      return text
        .split(",")
        .map((word) => word.trim())
        .filter(Boolean);
    return text.trim() === "" ? null : text;
  };
  const onchange = (/** @type {Event} */ event) => void set(key, read(fieldOf(event).value));
  const shown = [refused?.value ?? value].flat().join(", ");
  return h("input", { ...named, value: shown, size: Array.isArray(value) ? 24 : 5, onchange });
}

export async function showHouseRules() {
  let [answer, search] = [await ask({ ask: "rules" }), ""];
  /** @type {Map<string, Refused>} each bad value stays in its field, with why, until it is mended */
  const refusals = new Map();
  showDialog(
    `House rules for ${answer.rules}`,
    (dialog) => {
      /** @type {Setter} */
      const set = (key, value) =>
        dialog.attempt(async () => {
          refusals.delete(key);
          await edit({ do: "house", key, value }).catch((error) => refusals.set(key, { value, why: messageOf(error) }));
          answer = await ask({ ask: "rules" });
        });
      const reset = (/** @type {string} */ key) =>
        button("Reset", () => set(key, null), { "aria-label": `Reset ${key}` });
      const line = (/** @type {Key} */ entry) => {
        const { key, help, house } = entry;
        const refused = refusals.get(key);
        return h(
          "li",
          { class: house && "changed" },
          h(
            "div.grow",
            null,
            h("code", null, key),
            h("p.soft", null, quoted(help)),
            refused && h("p.refusal", { role: "alert" }, quoted(refused.why)),
          ),
          (refused || key in state.board.encounter.house) && reset(key),
          control(entry, set, refused),
        );
      };
      const idle = Object.keys(state.board.encounter.house).filter((key) =>
        answer.keys.every((entry) => entry.key !== key),
      );
      const oninput = (/** @type {Event} */ event) => {
        search = fieldOf(event).value;
        dialog.redraw();
      };
      return [
        h("input.search", {
          type: "search",
          placeholder: "Find a rule",
          "aria-label": "Find a rule",
          autofocus: true,
          oninput,
        }),
        h(
          "ul.settings",
          null,
          answer.keys.filter(({ key, help }) => matches(`${key} ${help}`, search)).map(line),
          idle.map((key) =>
            h(
              "li",
              null,
              h("div.grow", null, h("code", null, key), h("p.soft", null, `It does nothing under ${answer.rules}.`)),
              reset(key),
            ),
          ),
        ),
      ];
    },
    "tall",
  );
}
