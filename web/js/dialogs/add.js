// Adding a creature: ready-made, from a bestiary that was opened, or from a stat block.

import { add } from "../changes.js";
import { button, field, title } from "../controls.js";
import { fieldOf, h } from "../dom.js";
import { chooseFiles, importText } from "../files.js";
import { centre } from "../map/camera.js";
import { state } from "../state.js";
import { showDialog } from "./dialog.js";
import { showForm } from "./form.js";
import { warningList } from "./imported.js";

const MOST_SHOWN = 60;

/** @typedef {{ name: string, answer: Answer<"import">, addAll: () => Promise<unknown> }} Bestiary */

/** @type {Bestiary | undefined} */
let bestiary;

/** @param {Bestiary} opened it stays on offer until another is opened */
export function showBestiary(opened) {
  bestiary = opened;
  showAdd();
}

export function showAdd() {
  let [search, pasted] = ["", ""];
  showDialog("Add a creature", ({ attempt, close, redraw }) => {
    const all = [...(bestiary?.answer.creatures ?? []), ...state.catalog.creatures];
    const words = search.toLowerCase().split(/[\s,]+/);
    const found = all.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    found.sort((a, b) => (search ? a.name.length - b.name.length : 0));
    const pick = (/** @type {Creature} */ creature) => attempt(() => add({ ...creature, at: centre() }).then(close));
    const tile = (/** @type {Creature} */ creature) =>
      button(
        [
          h("b", null, creature.name),
          h(
            "span.soft",
            null,
            [title(creature.size), creature.swarm ? "swarm" : creature.shape].filter(Boolean).join(", "),
          ),
        ],
        () => pick(creature),
      );
    const oninput = (/** @type {Event} */ event) => {
      search = fieldOf(event).value;
      redraw();
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || found.length === 0) return;
      event.preventDefault();
      void pick(found[0]);
    };
    const { name, answer, addAll } = bestiary ?? {};
    return [
      h(
        "div.fields",
        null,
        h("input.search", {
          type: "search",
          placeholder: `Search ${all.length} creatures`,
          "aria-label": "Search creatures",
          autofocus: true,
          oninput,
          onkeydown,
        }),
        button("Write your own…", () => [close(), showForm()]),
        button("Open a bestiary…", () => [close(), chooseFiles()]),
      ),
      answer &&
        addAll &&
        h(
          "div",
          null,
          h(
            "p.soft",
            null,
            `${name} has ${answer.creatures.length} creatures. `,
            button("Add them all", () => attempt(() => addAll().then(close))),
          ),
          warningList(answer, false),
        ),
      h("div.tiles", null, found.slice(0, MOST_SHOWN).map(tile)),
      found.length === 0 && h("p.soft", null, "No creature has that name."),
      found.length > MOST_SHOWN && h("p.soft", null, `${found.length - MOST_SHOWN} more: search to find them.`),
      h(
        "div.fields",
        null,
        field(
          "Or paste a stat block",
          h("textarea", { rows: 2, oninput: (/** @type {Event} */ event) => (pasted = fieldOf(event).value) }),
        ),
        button("Read it", () => attempt(() => importText(pasted).then(close))),
      ),
    ];
  });
}
