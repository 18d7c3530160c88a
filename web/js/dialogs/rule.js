// One rule, as the manual explains it.

import { h } from "../dom.js";
import { ask } from "../engine.js";
import { showDialog } from "./dialog.js";

/** @param {string} text */
function inline(text) {
  const parts = text.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").split(/(`[^`]*`|\*\*[^*]*\*\*)/);
  return parts.map((part, index) =>
    index % 2 ? h(part[0] === "`" ? "code" : "b", null, part.replace(/^[`*]+|[`*]+$/g, "")) : part,
  );
}

/**
 * The little Markdown that the manual uses.
 * @param {string} text
 */
function block(text) {
  if (text.startsWith("- "))
    return h(
      "ul",
      null,
      text
        .slice(2)
        .split("\n- ")
        .map((item) => h("li", null, inline(item))),
    );
  if (!text.startsWith("|")) return h("p", null, inline(text));
  const rows = text.split("\n").filter((row) => !row.startsWith("|---"));
  return h(
    "table",
    null,
    rows.map((row, index) =>
      h(
        "tr",
        null,
        row
          .split("|")
          .slice(1, -1)
          .map((cell) => h(index ? "td" : "th", null, inline(cell.trim()))),
      ),
    ),
  );
}

/** @param {string} about a rule's id */
export async function showRule(about) {
  const { verdict, rule, keys, rules } = await ask({ ask: "rules", about });
  const fenced = (rule?.text ?? "").split(/^```.*\n?/m);
  showDialog(
    verdict,
    () => [
      fenced.map((part, index) =>
        index % 2
          ? h("pre", null, part)
          : part
              .trim()
              .split(/\n\s*\n/)
              .map(block),
      ),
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
