// The list of encounters.

import { downloadText } from "../bundle.js";
import { by } from "../changes.js";
import { REQUIRED, button, iconButton } from "../controls.js";
import { h, quoted } from "../dom.js";
import { act, list, when } from "../encounters.js";
import { chooseFiles } from "../files.js";
import { state } from "../state.js";
import { showChooser } from "./dialog.js";
import { showNew } from "./start.js";

/** @type {Record<Version["kind"], string>} */
const KINDS = {
  page: "saved by the page",
  outside: "saved by another program",
  replaced: "has work that a later save dropped",
  unsaved: "could not be saved",
  crossed: "an editor's, which met a save",
  kept: "set aside",
};

/**
 * What a row can do.
 * @typedef {object} RowActions
 * @property {(action: Action) => Promise<void>} run
 * @property {(row: Row, part: "name" | "versions" | "erase") => boolean} shows whether that part is unfolded
 * @property {(row: Row, part: "name" | "versions" | "erase") => void} toggle
 */

/** @param {Row} row */
function summary({ id, name, time, cast, unsaved }) {
  return [
    h("b", null, name, id === state.status.id && h("span.badge", null, "open")),
    h("span.soft", null, unsaved ? "Not saved: only this tab has it" : when(time)),
    h("span.soft.cast", null, cast.join(", ")),
  ];
}

/**
 * @param {Row} row
 * @param {RowActions} actions
 */
function nameForm(row, { run, toggle }) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const name = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name")).trim();
    void run({ do: "rename", id: row.id, name, by });
  };
  return h(
    "form.fields.grow",
    { onsubmit },
    h("input.search", { name: "name", value: row.name, ...REQUIRED, autocomplete: "off", "aria-label": "Name" }),
    h("button.primary", null, "Rename"),
    button("Cancel", () => toggle(row, "name")),
  );
}

/**
 * @param {Row} row
 * @param {RowActions} actions
 */
function versionList({ id, versions }, { run }) {
  const item = (/** @type {Version} */ { time, kind }) =>
    h(
      "li",
      null,
      h("span.grow", null, when(time, "medium"), h("span.soft", null, ` · ${KINDS[kind] ?? kind}`)),
      button("Restore", () => run({ do: "restore", id, time })),
    );
  return h("ul.versions", { "aria-label": "Versions" }, versions.map(item));
}

/** @param {Row} row */
function fault({ trouble, text, name }) {
  const save = typeof text === "string" && button("Download it", () => downloadText(text, name));
  return (
    trouble &&
    h("div.fault", null, h("p.refusal", null, "It cannot be loaded, and is left alone. ", quoted(trouble)), save)
  );
}

/**
 * @param {Row} row
 * @param {RowActions} actions
 */
function keptRow(row, actions) {
  const { id, name } = row;
  const { run, shows, toggle } = actions;
  const remove = () => run({ do: "delete", id });
  const controls = [
    button(summary(row), () => run({ do: "open", id }), {
      class: "summary",
      title: row.file,
      "aria-label": `Open ${name}`,
    }),
    iconButton("edit", `Rename ${name}`, () => toggle(row, "name"), { disabled: Boolean(row.trouble) }),
    iconButton("copy", `Copy ${name}`, () => run({ do: "copy", id }), { disabled: Boolean(row.trouble) }),
    iconButton("history", `Versions of ${name}`, () => toggle(row, "versions"), {
      disabled: row.versions.length === 0,
      "aria-expanded": shows(row, "versions"),
    }),
    iconButton("remove", `Delete ${name}`, remove, {
      disabled: !row.own,
      ...(!row.own && { title: "Armspan deletes no file outside its own folder" }),
    }),
  ];
  return h(
    "li",
    { "aria-current": id === state.status.id },
    h("div.line", null, shows(row, "name") ? nameForm(row, actions) : controls),
    fault(row),
    shows(row, "versions") && versionList(row, actions),
  );
}

/**
 * @param {Row} row
 * @param {RowActions} actions
 */
function deletedRow(row, { run, shows, toggle }) {
  const { id, name } = row;
  return h(
    "li",
    null,
    h(
      "div.line",
      null,
      h("div.summary", null, summary(row)),
      button("Bring back", () => run({ do: "undelete", id }), { "aria-label": `Bring back ${name}` }),
      button("Erase…", () => toggle(row, "erase"), { "aria-label": `Erase ${name}` }),
    ),
    shows(row, "erase") &&
      h(
        "div.line.fault",
        { role: "alert" },
        h("p.grow", null, "Erase it with its pictures and versions? That cannot be undone."),
        button("Erase for good", () => run({ do: "erase", id }), { class: "danger" }),
        button("Keep", () => toggle(row, "erase")),
      ),
  );
}

export async function showList() {
  let { encounters, deleted } = await list();
  let unfolded = "";
  showChooser("Encounters", ({ attempt, close, redraw }) => {
    /** @type {RowActions} */
    const actions = {
      run: (action) =>
        attempt(async () => {
          try {
            await act(action);
            unfolded = "";
            if (action.do === "open" || action.do === "restore") close();
          } finally {
            ({ encounters, deleted } = await list());
          }
        }),
      shows: ({ id }, part) => unfolded === `${part} ${id}`,
      toggle(row, part) {
        unfolded = actions.shows(row, part) ? "" : `${part} ${row.id}`;
        redraw();
        const input = document.querySelector(".encounters input");
        if (input instanceof HTMLInputElement) input.select();
      },
    };
    return [
      h(
        "div.chips",
        null,
        button("New encounter…", () => [close(), showNew()], { class: "primary" }),
        button("Open a file…", () => [close(), chooseFiles({ opens: true })]),
      ),
      h(
        "ul.encounters",
        { "aria-label": "Encounters" },
        encounters.map((row) => keptRow(row, actions)),
      ),
      deleted.length > 0 &&
        h(
          "section",
          null,
          h("h3", null, "Deleted"),
          h(
            "ul.encounters",
            { "aria-label": "Deleted" },
            deleted.map((row) => deletedRow(row, actions)),
          ),
        ),
      state.status.warning && h("p.soft", null, quoted(state.status.warning)),
    ];
  });
}
