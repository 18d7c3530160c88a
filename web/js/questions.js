// The questions that follow from the state. Each is asked again whenever it, or the board, changes.

import { areaQuestion } from "./area.js";
import { creatureOf, hasScenery, lacksRoom, opposed, samePlace, tokenOf } from "./board.js";
import { spelt } from "./controls.js";
import { good } from "./engine.js";
import { afterUpdate, state, update } from "./state.js";
import * as transport from "./transport.js";

/** The attack that a creature's move is made for. */
const meant = (/** @type {string} */ name) => (name === state.selected ? state.aim.with : undefined);

/**
 * @param {string} name
 * @param {Pair} to
 * @param {Gait} gait
 * @param {boolean} safest
 * @param {number} [elevation] the height at which a flier ends
 * @returns {Asked<"move">}
 */
export function moveQuestion(name, to, gait, safest, elevation) {
  return { ask: "move", name, to, as: gait, safest, daring: true, elevation, with: meant(name) };
}

/**
 * @param {string} name
 * @param {Gait} gait
 * @param {number} [elevation]
 * @returns {Asked<"range">}
 */
export function rangeQuestion(name, gait, elevation) {
  return { ask: "range", name, as: gait, elevation, with: meant(name) };
}

/**
 * The kind of move that gets to a place unprovoked, if the shading is to call it safe. Only a walk gives way to a step.
 * @param {Answer<"range">["places"][number]} place
 * @param {Gait} gait
 * @returns {Gait | undefined}
 */
export function safeGait({ cost_ft, safe_ft, safe_step }, gait) {
  if (gait === "walk" && safe_step && safe_ft !== cost_ft) return "step";
  return safe_ft === null ? undefined : gait;
}

/**
 * The move that a drop makes. It strikes on the way if that is chosen; otherwise, on a square that `range` shades as safe, it is the safe one.
 * @param {Asked<"move">} asked
 * @param {Answer<"range"> | undefined} range
 * @returns {Asked<"move">}
 */
export function asDropped(asked, range) {
  if (state.strikes) return { ...asked, strikes: state.target };
  // A trample is meant to go over foes, and not round them.
  if (asked.as === "trample") return asked;
  const place = range?.places.find(({ at }) => asked.to && samePlace(at, asked.to));
  const gait = place && safeGait(place, asked.as ?? "walk");
  return gait ? { ...asked, as: gait, safest: true } : asked;
}

/** Those of the game in force, any that the creature has a bonus for, and a held creature's escape. */
export function maneuvers() {
  const own = Object.keys(creatureOf(state.selected)?.maneuver_bonus ?? {}).map(spelt);
  const escape = tokenOf(state.target)?.holds === state.selected ? ["escape"] : [];
  return [...new Set([...state.board.words.maneuvers, ...own, ...escape])];
}

/** The one that was chosen may be another game's. */
export function chosenManeuver() {
  return maneuvers().includes(state.maneuver) ? state.maneuver : maneuvers()[0];
}

/** The ruling on a charge that belongs with the open tab. */
export function openCharge() {
  return good(state.answers.charge) ?? good(state.answers.approach)?.charge;
}

/** @typedef {Partial<Record<keyof Answers, Question | false | null | undefined>>} Questions */

/** @returns {Questions} */
function wanted() {
  const scenery = hasScenery() && { ask: /** @type {const} */ ("scenery") };
  return { scenery, ...(state.tool === "area" ? { area: areaQuestion() } : aboutTheSelected()) };
}

/** @returns {Questions} */
function aboutTheSelected() {
  const { selected: name, target, tab, plan, overlay, gait, safest } = state;
  if (!name) return {};
  const { damage, ...aim } = state.aim;
  const pair = target === null ? undefined : { attacker: name, target };
  const provokes = Boolean(good(state.answers.route)?.provokes.length);
  const [own, other] = [tokenOf(name), tokenOf(target)];
  const elevation = plan?.elevation;
  return {
    route: plan && asDropped(moveQuestion(name, plan.to, gait, safest, elevation), good(state.answers.range)),
    safer: plan?.rested && provokes && !safest && !state.strikes && moveQuestion(name, plan.to, gait, true, elevation),
    threatened: { ask: "threatened", name },
    charge: own &&
      other &&
      opposed(own, other) &&
      tab === "attack" &&
      pair && { ask: "charge", ...pair, with: aim.with, wheel: aim.wheel },
    threat: { ask: "threat", name, with: aim.with, against: target },
    danger: overlay === "foes" && { ask: "danger", name, elevation },
    range: (overlay === "moves" || Boolean(plan)) && rangeQuestion(name, gait, elevation),
    view: overlay === "sight" && { ask: "view", name },
    sees: overlay === "sight" && pair && { ask: "sight", viewer: name, target: pair.target },
    seen: overlay === "sight" && pair && { ask: "sight", viewer: pair.target, target: name },
    fits: lacksRoom(name) && { ask: "fits", name },
    attack: pair && { ask: "attack", ...pair, ...aim },
    damage: damage?.trim() ? pair && { ask: "attack", ...pair, ...aim, damage } : undefined,
    side: pair && { ask: "draw", side: [name, pair.target], with: aim.with },
    maneuver: pair &&
      tab === "maneuver" && {
        ask: "maneuver",
        attacker: name,
        defender: pair.target,
        maneuver: chosenManeuver(),
        with: aim.with,
      },
    approach: pair && tab === "approach" && { ask: "approach", ...pair, with: aim.with, wheel: aim.wheel },
  };
}

/** @type {Map<keyof Answers, { text: string, board: unknown, waiting: boolean, stop: AbortController }>} */
const asked = new Map();
let subject = "";

/**
 * One request of each kind is out at a time, so a fast drag skips squares and never builds a queue.
 * One that is no longer wanted, or is about an earlier board, is stopped.
 */
function follow() {
  const questions = wanted();
  const samePair = subject === (subject = JSON.stringify([state.selected, state.target]));
  for (const key of /** @type {(keyof Answers)[]} */ ([...new Set([...asked.keys(), ...Object.keys(questions)])])) {
    const [question, last] = [questions[key], asked.get(key)];
    const sameSubject = samePair || key === "scenery";
    if (last?.waiting && (!question || !sameSubject || last.board !== state.board)) {
      last.stop.abort();
      last.waiting = false;
    }
    if (!question || !sameSubject) {
      asked.delete(key);
      if (state.answers[key]) state.answers = { ...state.answers, [key]: undefined };
    }
    if (!question) continue;
    const text = JSON.stringify(question);
    if (sameSubject && last && (last.waiting || (last.text === text && last.board === state.board))) continue;
    const mine = { text, board: state.board, waiting: true, stop: new AbortController() };
    asked.set(key, mine);
    transport.ask(question, mine.stop.signal).then((reply) => {
      mine.waiting = false;
      if (asked.get(key) === mine) update({ answers: { ...state.answers, [key]: reply } });
    });
  }
}

/**
 * Whether an answer is to the question as it now stands.
 * @param {keyof Answers} key
 */
export function isFresh(key) {
  const last = asked.get(key);
  return last?.waiting === false && last.text === JSON.stringify(wanted()[key]);
}

/** Whether an answer is still to come. */
export function isAsking() {
  return [...asked.values()].some(({ waiting }) => waiting);
}

export function startAsking() {
  afterUpdate(follow);
}
