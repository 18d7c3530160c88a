// Adding creatures: ready-made, from a bestiary that was opened, or from a stat block.

import { bestiaries, forget, recall } from "../bestiaries.js";
import { add } from "../changes.js";
import { button, field, matches, title } from "../controls.js";
import { fieldOf, h } from "../dom.js";
import { addContents, chooseFiles, importText } from "../files.js";
import { centre } from "../map/camera.js";
import { state } from "../state.js";
import * as transport from "../transport.js";
import { showDialog } from "./dialog.js";
import { showForm } from "./form.js";
import { warningList } from "./imported.js";

const MOST_SHOWN = 60;
const MOST_AT_ONCE = 50;

/**
 * Those whose names have all the words of `search`, the closest first.
 * @param {Creature[]} creatures
 * @param {string} search
 */
function matching(creatures, search) {
  const found = creatures.filter(({ name }) => matches(name, search));
  return search ? found.sort((a, b) => a.name.length - b.name.length) : found;
}

/**
 * @param {Creature[]} found
 * @param {(creature: Creature) => unknown} pick
 */
function tiles(found, pick) {
  const tile = (/** @type {Creature} */ creature) => {
    const build = [title(creature.size), creature.swarm ? "swarm" : creature.shape].filter(Boolean).join(", ");
    return button([h("b", null, creature.name), h("span.soft", null, build)], () => pick(creature));
  };
  return [
    h("div.tiles", null, found.slice(0, MOST_SHOWN).map(tile)),
    found.length === 0 && h("p.soft", null, "None has that name."),
    found.length > MOST_SHOWN && h("p.soft", null, `${found.length - MOST_SHOWN} more: search to find them.`),
  ];
}

/**
 * What the reader of its bestiary guessed or left out of one creature.
 * @param {Creature} creature
 */
async function doubtsAbout(creature) {
  const source = [...bestiaries.values()].find(({ answer }) => answer.creatures.includes(creature));
  if (!source?.answer.warnings.length) return;
  const options = { ...source.options, only: [creature.name] };
  const reply = await transport.importFile(source.file, { options, preview: true });
  return reply.answer === "import" ? reply : undefined;
}

export function showAdd() {
  let [search, pasted, count] = ["", "", "1"];
  /** @type {Answer<"import"> | undefined} */
  let doubts;
  /** @type {string[]} */
  const added = [];
  const dialog = showDialog("Add creatures", ({ attempt, close, finish, redraw }) => {
    const opened = [...bestiaries.values()].reverse();
    const all = [...opened.flatMap(({ answer }) => answer.creatures), ...state.catalog.creatures];
    const pick = (/** @type {Creature} */ creature) =>
      attempt(async () => {
        const many = Number(count);
        if (!Number.isInteger(many) || many < 1 || many > MOST_AT_ONCE) {
          throw new Error(`Add from 1 to ${MOST_AT_ONCE} at a time.`);
        }
        added.push(...(await add({ ...creature, at: centre() }, many)));
        doubts = await doubtsAbout(creature);
      });
    const setCount = (/** @type {Event} */ event) => (count = fieldOf(event).value);
    const oninput = (/** @type {Event} */ event) => {
      search = fieldOf(event).value;
      redraw();
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const [first] = matching(all, search);
      if (event.key !== "Enter" || !first) return;
      event.preventDefault();
      if (!event.repeat) void pick(first);
    };
    const shelf = (/** @type {import("../bestiaries.js").Bestiary} */ { file, options, answer }) => {
      const found = matching(answer.creatures, search);
      const only = found.length < answer.creatures.length ? found.map(({ name }) => name) : [];
      const addAll = () => finish(() => addContents(file, { ...options, only }));
      return h(
        "section.shelf",
        { "aria-label": file.name },
        h(
          "div.fields",
          null,
          h("h3.grow", null, file.name),
          found.length > 1 && button(only.length > 0 ? `Add these ${found.length}` : `Add all ${found.length}`, addAll),
          button("Forget it", () => attempt(() => forget(file.name))),
        ),
        warningList(answer, false),
        tiles(found, pick),
      );
    };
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
        h("label.count", null, "How many", h("input", { type: "number", min: 1, value: count, oninput: setCount })),
        button("Write your own…", () => [close(), showForm()]),
        button("Open a bestiary…", () => [close(), chooseFiles()]),
      ),
      h(
        "div.shelves",
        null,
        opened.map(shelf),
        h(
          "section.shelf",
          { "aria-label": "Ready-made" },
          opened.length > 0 && h("h3", null, "Ready-made"),
          tiles(matching(state.catalog.creatures, search), pick),
        ),
      ),
      h(
        "div.fields",
        null,
        field(
          "Or paste a stat block",
          h("textarea", { rows: 2, oninput: (/** @type {Event} */ event) => (pasted = fieldOf(event).value) }),
        ),
        button("Read it", () => finish(() => importText(pasted))),
      ),
      h(
        "div.actions.foot",
        null,
        h(
          "div.grow",
          null,
          h("p", { role: "status" }, added.length > 0 && `Added ${added.join(", ")}.`),
          doubts && warningList(doubts, true),
        ),
        button("Done", close, { class: "primary" }),
      ),
    ];
  });
  dialog.holdsWork = () => pasted.trim() !== "";
  void recall().then(dialog.redraw);
}
