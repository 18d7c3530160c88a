// The questions that follow from the state. Each is asked again whenever it, or the board, changes.

import { creatureOf, problemsOf } from "./board.js";
import { good } from "./engine.js";
import { afterUpdate, state, update } from "./state.js";
import * as transport from "./transport.js";

/** @returns {Partial<Record<keyof Answers, Question | false | null | undefined>>} */
function wanted() {
  const { selected: name, target, tab, plan, overlay, gait, safest } = state;
  if (!name) return {};
  const { damage, ...aim } = state.aim;
  const pair = target === null ? undefined : { attacker: name, target };
  const provokes = Boolean(good(state.answers.route)?.provokes.length);
  return {
    route: plan && { ask: "move", name, to: plan.to, as: gait, safest },
    safer: plan?.rested && provokes && !safest && { ask: "move", name, to: plan.to, as: gait, safest: true },
    threat: { ask: "threat", name, with: aim.with, against: target },
    danger: overlay === "foes" && { ask: "danger", name },
    range: (overlay === "moves" || Boolean(plan)) && { ask: "range", name, as: gait },
    fits: problemsOf(name).length > 0 && Boolean(creatureOf(name)?.effects?.length) && { ask: "fits", name },
    attack: pair && { ask: "attack", ...pair, ...aim },
    damage: damage?.trim() ? pair && { ask: "attack", ...pair, ...aim, damage } : undefined,
    side: pair && state.board.has_wheels && { ask: "draw", side: [name, pair.target], with: aim.with },
    maneuver: pair &&
      tab === "maneuver" && { ask: "maneuver", attacker: name, defender: pair.target, maneuver: state.maneuver },
    approach: pair && tab === "approach" && { ask: "approach", ...pair, with: aim.with, wheel: aim.wheel },
  };
}

/** @type {Map<keyof Answers, { text: string, board: unknown, waiting: boolean }>} */
const asked = new Map();
let subject = "";

/** One request of each kind is out at a time, so a fast drag skips squares and never builds a queue. */
function follow() {
  const questions = wanted();
  const sameSubject = subject === (subject = JSON.stringify([state.selected, state.target]));
  for (const key of /** @type {(keyof Answers)[]} */ ([...new Set([...asked.keys(), ...Object.keys(questions)])])) {
    const [question, last] = [questions[key], asked.get(key)];
    if (!question || !sameSubject) {
      asked.delete(key);
      if (state.answers[key]) state.answers = { ...state.answers, [key]: undefined };
    }
    if (!question) continue;
    const text = JSON.stringify(question);
    if (sameSubject && last && (last.waiting || (last.text === text && last.board === state.board))) continue;
    const mine = { text, board: state.board, waiting: true };
    asked.set(key, mine);
    transport.ask(question).then((reply) => {
      mine.waiting = false;
      if (asked.get(key) === mine) update({ answers: { ...state.answers, [key]: reply } });
    });
  }
}

export function startAsking() {
  afterUpdate(follow);
}
