// House rules: every switch and number of the rule set in force.

import { edit } from "../changes.js";
import { button, dropdown, labelled } from "../controls.js";
import { fieldOf, h } from "../dom.js";
import { ask } from "../engine.js";
import { state } from "../state.js";
import { showDialog } from "./dialog.js";

/** @typedef {Answer<"rules">["keys"][number]} Key */
/** @typedef {(key: string, value: Key["value"] | null) => unknown} Setter */

/**
 * @param {Key} entry
 * @param {Setter} set
 */
function control({ key, value, choices }, set) {
  const named = { "aria-label": key };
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
    return text.trim() === "" ? null : Number.isFinite(Number(text)) ? Number(text) : text;
  };
  const onchange = (/** @type {Event} */ event) => void set(key, read(fieldOf(event).value));
  return h("input", { ...named, value: [value].flat().join(", "), size: Array.isArray(value) ? 24 : 5, onchange });
}

export async function showHouseRules() {
  let [answer, search] = [await ask({ ask: "rules" }), ""];
  showDialog(
    `House rules for ${answer.rules}`,
    (dialog) => {
      /** @type {Setter} */
      const set = (key, value) =>
        dialog.attempt(async () => {
          await edit({ do: "house", key, value });
          answer = await ask({ ask: "rules" });
        });
      const reset = (/** @type {string} */ key) =>
        button("Reset", () => set(key, null), { "aria-label": `Reset ${key}` });
      const line = (/** @type {Key} */ entry) =>
        h(
          "li",
          { class: entry.house && "changed" },
          h("div.grow", null, h("code", null, entry.key), h("p.soft", null, entry.help)),
          entry.house && reset(entry.key),
          control(entry, set),
        );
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
          answer.keys
            .filter(({ key, help }) => `${key} ${help}`.toLowerCase().includes(search.toLowerCase()))
            .map(line),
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
