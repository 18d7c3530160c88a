// The bar across the top, and the passing notice.

import { downloadApart, downloadEncounter } from "./bundle.js";
import { clearMap, edit, travel } from "./changes.js";
import { button, iconButton, segments, stepButton } from "./controls.js";
import { showGame } from "./dialogs/game.js";
import { showHelp } from "./dialogs/help.js";
import { showHouseRules } from "./dialogs/house.js";
import { showList } from "./dialogs/list.js";
import { showMatchups } from "./dialogs/matchups.js";
import { showMapSize, showNew } from "./dialogs/start.js";
import { inOrder } from "./direction.js";
import { byId, h, quoted, render } from "./dom.js";
import { chooseFiles } from "./files.js";
import { icon } from "./icons.js";
import { downloadMap } from "./pictures.js";
import { state, update, view } from "./state.js";
import { stored } from "./stored.js";
import { trouble } from "./sync.js";

function ruleSets() {
  const names = state.catalog.rule_sets.map((name) => /** @type {[typeof name, string]} */ ([name, name]));
  return segments("Rule set", names, state.board.encounter.rules, (rules) => edit({ do: "rules", rules }));
}

function houseLabel() {
  const count = Object.keys(state.board.encounter.house).length;
  return count ? `House rules (${count})` : "House rules";
}

function flipTheme() {
  const theme = state.theme === "dark" ? "light" : "dark";
  stored("local", "theme", theme);
  update({ theme });
}

/** On a small screen it also holds what the bar has no room for. */
function menu() {
  /** @type {[string, () => unknown][]} */
  const folded = [
    [`Game: ${state.board.game_name}`, showGame],
    [houseLabel(), showHouseRules],
    ["Matchups", showMatchups],
    [state.theme === "dark" ? "Light theme" : "Dark theme", flipTheme],
    ["Help", showHelp],
  ];
  /** @type {([string, () => unknown] | null)[]} */
  const items = [
    ["Encounters…", showList],
    ["New encounter…", showNew],
    ["Open or import…", () => chooseFiles()],
    ["Download encounter", downloadEncounter],
    state.picture && ["Download .toml and picture", downloadApart],
    ["Map size…", showMapSize],
    ["Clear the map", clearMap],
    ["Save map as PNG", () => downloadMap("png")],
    ["Save map as SVG", () => downloadMap("svg")],
  ];
  const closing = { popovertarget: "menu", popovertargetaction: "hide" };
  return [
    h("button", { popovertarget: "menu" }, h("span.when-roomy", null, "File"), h("span.when-small", null, "Menu")),
    h(
      "div",
      { id: "menu", popover: "auto" },
      h("div.when-small", null, ruleSets()),
      folded.map((item) => button(...item, { ...closing, class: "when-small" })),
      items.map((item) => item && button(...item, closing)),
      h("p.soft", null, `This encounter is kept in ${state.status.file}.`),
    ),
  ];
}

function saved() {
  /** @type {[import("./icons.js").Icon, string]} */
  const [mark, word] = trouble() ? ["warn", "Not saved"] : state.saving ? ["saving", "Saving…"] : ["yes", "Saved"];
  return h("span.saved", { title: state.status.file }, icon(mark), h("span", null, word));
}

function bar() {
  const { board, status } = state;
  return [
    h("h1", null, icon("logo"), h("span", null, "Armspan")),
    button([icon("list"), h("span", null, status.name)], showList, { id: "name", title: "All your encounters" }),
    h(
      "div.chips.when-roomy",
      null,
      button(board.game_name, showGame, { id: "game", title: "Change the game" }),
      ruleSets(),
      button(houseLabel(), showHouseRules),
      button("Matchups", showMatchups),
    ),
    saved(),
    stepButton("undo", "Undo", () => travel("undo"), { disabled: !board.can_undo }),
    stepButton("redo", "Redo", () => travel("redo"), { disabled: !board.can_redo }),
    h(
      "div.chips.when-roomy",
      null,
      iconButton("theme", "Dark theme", flipTheme, { "aria-pressed": state.theme === "dark" }),
      iconButton("help", "Help", showHelp),
    ),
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
    () => [state.board, state.status, state.theme, state.saving > 0, state.silent, state.picture],
    () => render(byId("bar"), bar()),
  );
  view(
    () => [state.status.name],
    () => (document.title = inOrder(`${state.status.name} · Armspan`)),
  );
  view(
    () => [state.notice],
    () => {
      const { notice } = state;
      const dismiss = iconButton("close", "Dismiss", () => update({ notice: null }));
      render(byId("notice"), notice ? [notice.bad && icon("warn"), h("p", null, quoted(notice.text)), dismiss] : []);
    },
  );
}
