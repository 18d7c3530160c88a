// Trying out a move, and then making it. An illegal one is explained and still made.

import { carrierOf, samePlace, tokenOf } from "../board.js";
import { by, change } from "../changes.js";
import { ask } from "../engine.js";
import { mount } from "../mounts.js";
import { moveQuestion } from "../questions.js";
import { state, update } from "../state.js";
import * as transport from "../transport.js";
import { onMap } from "./camera.js";

/** The search for a safer route waits this long for the end of the move to stay put. */
const REST_MS = 120;
let resting = 0;

/**
 * @param {Pair} place
 * @param {number} [chosen] the height at which a flier ends
 */
export function planTo(place, chosen = state.plan?.chosen) {
  const to = onMap(place, tokenOf(state.selected)?.width ?? 1);
  if (state.plan && samePlace(to, state.plan.to) && chosen === state.plan.chosen) return;
  update({ plan: { to, chosen, elevation: chosen, rested: false }, moved: null });
  clearTimeout(resting);
  resting = window.setTimeout(() => update({ plan: state.plan && { ...state.plan, rested: true } }), REST_MS);
}

/**
 * `other`, if it is worth offering in place of `route`.
 * @param {Answer<"move">} route
 * @param {Answer<"move"> | undefined} other
 */
export function saferThan(route, other) {
  return other?.legal && other.provokes.length < route.provokes.length ? other : undefined;
}

/**
 * Whether a move would end where it begins.
 * @param {Token} token
 * @param {Pair} to
 * @param {number} [elevation]
 */
export function isAt(token, to, elevation) {
  return samePlace(to, token.at) && (elevation === undefined || elevation === carrierOf(token).feet_ft);
}

export async function commitPlan() {
  const [token, { to, elevation } = {}] = [tokenOf(state.selected), state.plan ?? undefined];
  try {
    if (token && to && !isAt(token, to, elevation)) await move(token.name, to, state.gait, state.safest, elevation);
  } finally {
    if (state.plan?.to === to) update({ plan: null });
  }
}

/**
 * @param {string} name
 * @param {Pair} to
 * @param {Gait} gait
 * @param {boolean} safest
 * @param {number} [elevation] the height at which a flier ends
 */
export function move(name, to, gait, safest, elevation) {
  return change(async () => {
    const route = await ask(moveQuestion(name, to, gait, safest, elevation));
    if (route.mount) return mount(name, route.mount, route.provokes);
    const other =
      route.provokes.length > 0 && !safest ? await ask(moveQuestion(name, to, gait, true, elevation)) : undefined;
    const edits = movesTo(name, to, route.legal ? route.path_ft.at(-1) : elevation, route.squeezed_into);
    return carryOut(name, edits, route, saferThan(route, other));
  });
}

/**
 * Goes by a 5-ft step if the engine allows one, and else by the safest walk.
 * @param {string} name
 * @param {Pair} to
 * @param {number} [elevation] the height at which a flier ends
 */
export async function stepOrWalk(name, to, elevation) {
  const { legal } = await ask(moveQuestion(name, to, "step", false, elevation));
  return move(name, to, legal ? "step" : "walk", true, elevation);
}

/** Makes the move of a charge at the target. It is asked afresh, since the board may have changed. */
export function charge() {
  const { selected: name, target, aim } = state;
  if (!name || !target) return;
  return change(async () => {
    const route = await ask({ ask: "charge", attacker: name, target, with: aim.with });
    if (!route.legal || !route.at) throw new Error(route.verdict);
    return carryOut(name, movesTo(name, route.at, route.path_ft.at(-1)), route);
  });
}

/**
 * The edits that put a creature on a square, and a flier at a height there.
 * @param {string} name
 * @param {Pair} to
 * @param {number | undefined} feet
 * @param {Answer<"move">["squeezed_into"]} [squeezed_into]
 * @returns {Edit[]}
 */
function movesTo(name, to, feet, squeezed_into) {
  /** @type {Edit} */
  const across = { do: "move", name, to, squeezed_into };
  return tokenOf(name)?.flies && feet !== undefined ? [across, { do: "altitude", name, feet }] : [across];
}

/**
 * Makes some edits as one change, and keeps the ruling on them as the last move.
 * @param {string} name
 * @param {Edit[]} edits
 * @param {Answer<"move" | "charge">} route
 * @param {Answer<"move">} [safer]
 */
async function carryOut(name, edits, route, safer) {
  const reply = await transport.ask({ ask: "edit", edits, change: { by } });
  if (reply.answer === "board" && state.selected === name) {
    update({ moved: { name, revision: reply.revision, route, safer }, gait: "walk" });
  }
  return reply;
}
