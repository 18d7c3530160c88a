// Starting afresh, and the size of the map.

import { edit, open } from "../changes.js";
import { button, field } from "../controls.js";
import { h } from "../dom.js";
import { downloadEncounter } from "../files.js";
import { state } from "../state.js";
import { showDialog } from "./dialog.js";

/**
 * @param {Pair} size
 * @param {string} action
 * @param {(size: Pair) => unknown} submit
 */
function sizeForm([width, height], action, submit) {
  const input = (/** @type {string} */ name, /** @type {number} */ value) =>
    h("input", { name, value, type: "number", min: 1, required: true, autofocus: true });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    submit([Number(form.get("width")), Number(form.get("height"))]);
  };
  return h(
    "form.fields",
    { onsubmit },
    field("Squares across", input("width", width)),
    field("Squares down", input("height", height)),
    h("button.primary", null, action),
  );
}

export function showNew() {
  showDialog("New encounter", ({ attempt, close }) => {
    const start = (/** @type {string} */ text) => attempt(() => open(text).then(close));
    const empty = (/** @type {Pair} */ size) =>
      `version = 1\nrules = "${state.board.encounter.rules}"\n\n[map]\nsize = [${size.join(", ")}]\n`;
    return [
      sizeForm([24, 16], "Start empty", (size) => start(empty(size))),
      h("h3", null, "Or start from an example"),
      h(
        "div.tiles",
        null,
        state.catalog.examples.map(({ title, text }) => button(title, () => start(text))),
      ),
      h(
        "p.soft",
        null,
        `The encounter that you have now stays in ${state.status.file}, and Undo brings it back. `,
        button("Download it", downloadEncounter),
      ),
    ];
  });
}

export function showMapSize() {
  showDialog("Map size", ({ attempt, close }) =>
    sizeForm(state.board.encounter.map.size, "Resize", (size) =>
      attempt(() => edit({ do: "resize", size }).then(close)),
    ),
  );
}
