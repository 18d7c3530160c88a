// One rule, as the game in force has it.

import { h } from "../dom.js";
import { ask } from "../engine.js";
import { state } from "../state.js";
import { showDialog } from "./dialog.js";

/** @param {string} about a rule's id */
export async function showRule(about) {
  const { headline, rule, keys } = await ask({ ask: "rules", about });
  showDialog(
    headline,
    () => [
      [...new DOMParser().parseFromString(rule?.html ?? "", "text/html").body.children],
      keys.length > 0 &&
        h(
          "p.soft",
          null,
          `In ${state.board.game_name}, under ${state.board.encounter.rules}: `,
          keys.map(({ key, value }) => [h("code", null, `${key} = ${JSON.stringify(value)}`), " "]),
        ),
    ],
    "prose",
  );
}
