// One rule, as the manual explains it.

import { h } from "../dom.js";
import { ask } from "../engine.js";
import { showDialog } from "./dialog.js";

/** @param {string} about a rule's id */
export async function showRule(about) {
  const { verdict, rule, keys, rules } = await ask({ ask: "rules", about });
  showDialog(
    verdict,
    () => [
      [...new DOMParser().parseFromString(rule?.html ?? "", "text/html").body.children],
      keys.length > 0 &&
        h(
          "p.soft",
          null,
          `Under ${rules}: `,
          keys.map(({ key, value }) => [h("code", null, `${key} = ${JSON.stringify(value)}`), " "]),
        ),
    ],
    "prose",
  );
}
