// Starting afresh, and the size of the map.

import { by, change, edit } from "../changes.js";
import { button, field } from "../controls.js";
import { fieldOf, h } from "../dom.js";
import { act } from "../encounters.js";
import { state } from "../state.js";
import * as transport from "../transport.js";
import { showChooser, showDialog } from "./dialog.js";
import { gameChoice, remember, usualGame } from "./game.js";

const UNNAMED = "New encounter";

/**
 * @param {Pair} size
 * @param {string} action
 * @param {(size: Pair) => unknown} submit
 * @param {Child} [first] another field
 */
function sizeForm([width, height], action, submit, first) {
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

/**
 * What of the open encounter goes on to the next.
 * @typedef {{ sides: Set<string>, house: boolean }} Keeping
 */

/** @param {Keeping} keeping */
function keepChoices(keeping) {
  const { creature, house } = state.board.encounter;
  /** @type {(label: string, set: (on: boolean) => unknown) => Child} */
  const tick = (label, set) => {
    const onchange = (/** @type {Event} */ event) => set(fieldOf(event).checked);
    return h("label.tick", null, h("input", { type: "checkbox", onchange }), label);
  };
  const sideTick = (/** @type {string} */ side) => {
    const members = creature.filter((it) => (it.side ?? "") === side).length;
    return tick(`${side || "no side"} (${members})`, (on) => keeping.sides[on ? "add" : "delete"](side));
  };
  const ticks = [...new Set(creature.map(({ side }) => side ?? ""))].map(sideTick);
  const rules = Object.keys(house).length;
  if (rules > 0) ticks.push(tick(`house rules (${rules})`, (on) => (keeping.house = on)));
  return (
    ticks.length > 0 && h("fieldset.games.keeping", null, h("legend", null, `Keep from “${state.status.name}”`), ticks)
  );
}

/**
 * @param {string} text
 * @param {string} name
 * @param {Keeping} keeping
 */
async function startKeeping(text, name, keeping) {
  const { creature, house } = state.board.encounter;
  const last = new File([state.text], "last.toml");
  const only = creature.filter(({ side }) => keeping.sides.has(side ?? "")).map((it) => it.name);
  await act({ do: "new", text, name });
  /** @type {Edit[]} */
  const rules = Object.entries(house).map(([key, value]) => ({ do: "house", key, value }));
  if (keeping.house) await edit(...rules);
  if (only.length > 0) await change(() => transport.importFile(last, { options: { only, side: "" }, change: { by } }));
}

export function showNew() {
  let chosen = usualGame();
  /** @type {Keeping} */
  const keeping = { sides: new Set(), house: false };
  let typed = "";
  showChooser("New encounter", ({ finish }) => {
    const start = (/** @type {string} */ text, /** @type {string} */ name) =>
      finish(() => startKeeping(text, typed.trim() || name, keeping));
    const startEmpty = (/** @type {Pair} */ size) => {
      remember(chosen);
      return start(emptyEncounter(chosen, size), UNNAMED);
    };
    const oninput = (/** @type {Event} */ event) => (typed = fieldOf(event).value);
    return [
      gameChoice(chosen, (game) => (chosen = game), "as now"),
      keepChoices(keeping),
      sizeForm(
        [24, 16],
        "Start empty",
        startEmpty,
        field("Name", h("input", { placeholder: UNNAMED, autocomplete: "off", autofocus: true, oninput })),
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
