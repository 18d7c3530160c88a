// The bar across the top, and the messages that concern the whole page.

import { edit, travel } from "./changes.js";
import { button, iconButton, segments } from "./controls.js";
import { showHelp } from "./dialogs/help.js";
import { showHouseRules } from "./dialogs/house.js";
import { showMatchups } from "./dialogs/matchups.js";
import { showMapSize, showNew } from "./dialogs/start.js";
import { byId, h, render } from "./dom.js";
import { chooseFiles, downloadEncounter } from "./files.js";
import { icon } from "./icons.js";
import { downloadMap } from "./pictures.js";
import { state, update, view } from "./state.js";
import { stored } from "./stored.js";

function menu() {
  /** @type {[string, () => unknown][]} */
  const items = [
    ["New encounter…", showNew],
    ["Open or import…", chooseFiles],
    ["Download encounter", downloadEncounter],
    ["Map size…", showMapSize],
    ["Save map as PNG", () => downloadMap("png")],
    ["Save map as SVG", () => downloadMap("svg")],
  ];
  const closing = { popovertarget: "menu", popovertargetaction: "hide" };
  return [
    h("button", { popovertarget: "menu" }, "File"),
    h(
      "div",
      { id: "menu", popover: "auto" },
      items.map(([label, act]) => button(label, act, closing)),
      h("p.soft", null, `Every change is saved to ${state.status.file}.`),
    ),
  ];
}

function bar() {
  const { board, status, catalog } = state;
  const houseRules = Object.keys(board.encounter.house).length;
  const ruleSets = catalog.rule_sets.map((name) => /** @type {[typeof name, string]} */ ([name, name]));
  const flip = () =>
    update({
      theme: stored("local", "theme", state.theme === "dark" ? "light" : "dark") === "dark" ? "dark" : "light",
    });
  return [
    h("h1", null, icon("logo"), h("span", null, "Armspan")),
    segments("Rule set", ruleSets, board.encounter.rules, (rules) => edit({ do: "rules", rules })),
    button(houseRules ? `House rules (${houseRules})` : "House rules", showHouseRules),
    button("Matchups", showMatchups),
    h(
      "span.saved",
      { title: status.file },
      icon(status.trouble ? "warn" : "yes"),
      h("span", null, status.trouble ? "Not saved" : "Saved"),
    ),
    iconButton("undo", "Undo", () => travel("undo"), { disabled: !board.can_undo }),
    iconButton("redo", "Redo", () => travel("redo"), { disabled: !board.can_redo }),
    iconButton("theme", "Dark theme", flip, { "aria-pressed": state.theme === "dark" }),
    iconButton("help", "Help", showHelp),
    menu(),
  ];
}

export function startBar() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = () =>
    update({ theme: (stored("local", "theme") ?? (system.matches && "dark")) === "dark" ? "dark" : "light" });
  system.addEventListener("change", setTheme);
  setTheme();
  view(
    () => [state.theme],
    () => (document.documentElement.dataset.theme = state.theme),
  );
  view(
    () => [state.board, state.status, state.theme],
    () => render(byId("bar"), bar()),
  );
  view(
    () => [state.status.trouble],
    () =>
      render(
        byId("trouble"),
        state.status.trouble
          ? [icon("warn"), h("p", null, state.status.trouble), button("Download a copy", downloadEncounter)]
          : [],
      ),
  );
  view(
    () => [state.notice],
    () => {
      const { notice } = state;
      const dismiss = iconButton("close", "Dismiss", () => update({ notice: null }));
      render(byId("notice"), notice ? [notice.bad && icon("warn"), h("p", null, notice.text), dismiss] : []);
    },
  );
}
