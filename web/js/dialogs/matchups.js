// Each creature against each foe, under one rule set or two.

import { select } from "../board.js";
import { button, dropdown, feet, field, percent, rounded } from "../controls.js";
import { h, quoted } from "../dom.js";
import { ask } from "../engine.js";
import { reasons } from "../panel/working.js";
import { state } from "../state.js";
import { showDialog } from "./dialog.js";

const MOST_SHOWN = 400;

/** @typedef {Omit<Answer<"matchups">, "answer">} Matchups */

/** @typedef {Matchups["pairs"][number]} Matchup */

/** @param {Matchup} pair */
const missing = ({ gaps }) => h("span.soft", { title: gaps.map(({ text }) => text).join("\n") }, "–");

/**
 * A title, a cell, and what stands for the cell where it is empty. A column that is empty throughout is left out.
 * @type {[string, (pair: Matchup) => Child, ((pair: Matchup) => Child)?][]}
 */
const COLUMNS = [
  [
    "Reach",
    ({ reach_ft, target_reach_ft, outreaches }) => {
      const [own, other] = [reach_ft, target_reach_ft].map((reach) => (reach === null ? "none" : feet(reach)));
      return h(outreaches ? "b" : "span", null, `${own} ${outreaches ? ">" : own === other ? "=" : "<"} ${other}`);
    },
  ],
  [
    "Wheels",
    ({ wheels }) => wheels && (wheels.length === state.catalog.wheels.length ? "all" : wheels.join(", ") || "none"),
    missing,
  ],
  [
    "With",
    ({ with: used, reach_with }) =>
      [used, reach_with.some((name) => name !== used) && `(reach: ${reach_with.join(", ")})`].filter(Boolean).join(" "),
    missing,
  ],
  ["Roll", ({ roll }) => roll !== "normal" && roll, () => "normal"],
  ["Hit", ({ odds }) => odds && percent(odds.hit), missing],
  ["Damage", ({ odds }) => typeof odds?.mean_damage === "number" && String(rounded(odds.mean_damage)), missing],
  [
    "Warnings",
    ({ warnings }) =>
      warnings.length > 0 &&
      h("span.warned", { title: warnings.map(({ text }) => text).join("\n") }, `! ${warnings.length}`),
  ],
];

/**
 * @param {Matchups[]} sets
 * @param {() => void} close
 */
function table(sets, close) {
  const used = sets.map(({ pairs }) => COLUMNS.filter(([, cell]) => pairs.slice(0, MOST_SHOWN).some(cell)));
  const row = (/** @type {Matchup} */ { attacker, target }, /** @type {number} */ index) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        button(h("span", null, h("b", null, attacker), ` vs ${target}`), () => [close(), select(attacker, target)], {
          class: "bare",
        }),
      ),
      sets.map(({ pairs }, set) =>
        used[set].map(([, cell, empty], column) =>
          h("td", { class: !column && "first" }, cell(pairs[index]) || empty?.(pairs[index])),
        ),
      ),
    );
  return h(
    "table",
    null,
    h(
      "tr",
      null,
      h("td"),
      sets.map(({ rules }, set) => h("th.first", { colspan: used[set].length }, rules)),
    ),
    h(
      "tr",
      null,
      h("td"),
      used.map((columns) => columns.map(([name], column) => h("th", { class: !column && "first" }, name))),
    ),
    sets[0].pairs.slice(0, MOST_SHOWN).map(row),
  );
}

export function showMatchups() {
  /** @type {Asked<"matchups">} */
  const question = { ask: "matchups" };
  /** @type {Matchups[]} */
  let sets = [];
  const load = (/** @type {Partial<typeof question>} */ choices) =>
    dialog.attempt(async () => {
      const answer = await ask(Object.assign(question, choices));
      sets = answer.compare ? [answer, answer.compare] : [answer];
    });
  const same = (/** @type {string} */ name) => /** @type {[string, string]} */ ([name, name]);
  const others = state.catalog.rule_sets.filter((rules) => rules !== state.board.encounter.rules);
  const dialog = showDialog(
    "Matchups",
    ({ close }) => [
      h(
        "div.fields",
        null,
        field(
          "For",
          dropdown(
            [["", "Everyone"], ...state.board.tokens.map(({ name }) => same(name))],
            question.only ?? "",
            (only) => load({ only: only || null }),
          ),
        ),
        field(
          "Compare with",
          dropdown([["", "Nothing"], ...others.map(same)], question.compare ?? "", (word) =>
            load({ compare: others.find((rules) => rules === word) }),
          ),
        ),
      ),
      sets.length > 0 && [
        h(
          "p.verdict",
          null,
          quoted(sets[0].verdict),
          sets[0].pairs.length > MOST_SHOWN && ` The first ${MOST_SHOWN} are shown; choose a creature to see the rest.`,
        ),
        sets.map(
          ({ rules, warnings }) =>
            warnings.length > 0 &&
            h("div.problems", null, h("h3", null, `Warnings under ${rules}`), reasons(warnings.slice(0, MOST_SHOWN))),
        ),
        sets[0].pairs.length > 0 && h("div.scroll", null, table(sets, close)),
        h(
          "p.soft",
          null,
          "Reach is on the grid: the attacker's, then the target's. Wheels are from an adjacent square. Damage is the mean per attack.",
        ),
        sets.map(
          ({ rules, gaps }) =>
            gaps.length > 0 && [h("h3", null, `Figures missing under ${rules}`), reasons(gaps.slice(0, MOST_SHOWN))],
        ),
        reasons(sets[0].reasons),
      ],
    ],
    "wide",
  );
  return load({});
}
