// Rolls, chances and costs, as the players of the game in force write them.

import { capitalised, percent, rounded, signed } from "../controls.js";
import { state } from "../state.js";

/** @typedef {[string, Child] | false | null} Figure */

/**
 * @param {number | null} needs what the dice must show, where only one side rolls
 * @param {number} share
 */
export function chance(needs, share) {
  if (needs === null) return percent(share);
  return needs === 1 ? "no roll" : `${needs}+, ${percent(share)}`;
}

/** @param {number} figure a defense as the engine gives it */
export function defense(figure) {
  const base = state.board.words.defense_base;
  return base === 0 ? String(figure) : signed(figure - base);
}

/**
 * @param {string} label
 * @param {number} levels
 * @returns {Figure}
 */
export function advantage(label, levels) {
  const word = levels > 0 ? "advantage" : "disadvantage";
  return levels !== 0 && [label, Math.abs(levels) > 1 ? `${word} ×${Math.abs(levels)}` : word];
}

/**
 * @param {Pick<Answer<"attack">, "odds" | "advantage" | "defense_advantage">} answer
 * @returns {Figure[]}
 */
export function attackOdds(answer) {
  const { odds } = answer;
  const contested = odds?.needs === null && odds;
  return [
    contested && ["Attack", signed(contested.bonus)],
    advantage("Roll", answer.advantage),
    contested && [capitalised(state.board.words.armor), defense(contested.ac)],
    advantage("Defense roll", answer.defense_advantage),
    odds && ["To hit", chance(odds.needs, odds.hit)],
    typeof odds?.mean_damage === "number" && ["Mean damage", rounded(odds.mean_damage)],
  ];
}

/** @param {number | null} points */
export function actionPoints(points) {
  return points ? `${points} action point${points === 1 ? "" : "s"}` : null;
}
