// Which game is played. The choice is remembered for the next new encounter.

import { edit } from "../changes.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { stored } from "../stored.js";
import { showDialog } from "./dialog.js";

/** @typedef {Answer<"catalog">["games"][number]} Game */

function gameInForce() {
  const { rules, game = "own" } = state.board.encounter;
  const games = state.catalog.games.filter((it) => it.rules === rules);
  return games.find((it) => it.game === game) ?? games[0];
}

/** @param {Game} game */
export function remember({ rules, game }) {
  stored("local", "game", `${rules} ${game}`);
}

/** The last that was chosen in this browser, or else the open encounter's. */
export function usualGame() {
  const last = stored("local", "game");
  return state.catalog.games.find(({ rules, game }) => `${rules} ${game}` === last) ?? gameInForce();
}

/**
 * @param {Game} chosen
 * @param {(game: Game) => unknown} pick
 * @param {string} [mark] what is put beside the game in force
 */
export function gameChoice(chosen, pick, mark) {
  const option = (/** @type {Game} */ game) =>
    h(
      "label",
      null,
      h("input", { type: "radio", name: "game", checked: game === chosen, onchange: () => void pick(game) }),
      h(
        "span",
        null,
        h("b", null, game.title, game === gameInForce() && mark && ` (${mark})`),
        h("span.soft", null, game.about),
      ),
    );
  return h("fieldset.games", null, h("legend", null, "Which game do you play?"), state.catalog.games.map(option));
}

/** @param {Game} chosen */
async function play(chosen) {
  await edit({ do: "rules", rules: chosen.rules }, { do: "game", game: chosen.game });
  remember(chosen);
}

export function showGame() {
  showDialog("Game", ({ attempt, close }) => [
    gameChoice(gameInForce(), (game) => attempt(() => play(game))),
    h("p.soft", null, "Creatures keep their figures in every game."),
    h("div.actions", null, button("Done", close, { class: "primary" })),
  ]);
}
