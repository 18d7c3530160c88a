// Starting afresh, and the size of the map.

import { edit } from "../changes.js";
import { button, field } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../encounters.js";
import { state } from "../state.js";
import { showChooser, showDialog } from "./dialog.js";
import { gameChoice, remember, usualGame } from "./game.js";

const UNNAMED = "New encounter";

/**
 * @param {Pair} size
 * @param {string} action
 * @param {(size: Pair, form: FormData) => unknown} submit
 * @param {Child} [first] another field
 */
function sizeForm([width, height], action, submit, first) {
  const input = (/** @type {string} */ name, /** @type {number} */ value) =>
    h("input", { name, value, type: "number", min: 1, required: true, autofocus: true });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    submit([Number(form.get("width")), Number(form.get("height"))], form);
  };
  return h(
    "form.fields",
    { onsubmit },
    first,
    field("Squares across", input("width", width)),
    field("Squares down", input("height", height)),
    h("button.primary", null, action),
  );
}

/**
 * @param {import("./game.js").Game} chosen
 * @param {Pair} size
 */
function emptyEncounter({ rules, game }, size) {
  const variant = game === "own" ? "" : `game = "${game}"\n`;
  return `version = 1\nrules = "${rules}"\n${variant}\n[map]\nsize = [${size.join(", ")}]\n`;
}

export function showNew() {
  let chosen = usualGame();
  showChooser("New encounter", ({ finish }) => {
    const start = (/** @type {string} */ text, /** @type {string} */ name) =>
      finish(() => act({ do: "new", text, name }));
    const startEmpty = (/** @type {Pair} */ size, /** @type {FormData} */ form) => {
      remember(chosen);
      return start(emptyEncounter(chosen, size), String(form.get("name")).trim() || UNNAMED);
    };
    return [
      gameChoice(chosen, (game) => (chosen = game)),
      sizeForm(
        [24, 16],
        "Start empty",
        startEmpty,
        field("Name", h("input", { name: "name", placeholder: UNNAMED, autocomplete: "off", autofocus: true })),
      ),
      h("h3", null, "Or start from an example"),
      h(
        "div.tiles",
        null,
        state.catalog.examples.map(({ title, game_name, text }) =>
          button([title, h("span.soft", { "aria-hidden": true }, game_name)], () => start(text, title)),
        ),
      ),
      h("p.soft", null, `“${state.status.name}” stays in your list of encounters.`),
    ];
  });
}

export function showMapSize() {
  showDialog("Map size", ({ finish }) =>
    sizeForm(state.board.encounter.map.size, "Resize", (size) => finish(() => edit({ do: "resize", size }))),
  );
}
