// Trying out a move, and then making it. An illegal one is explained and still made.

import { samePlace, tokenOf } from "../board.js";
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

/** @param {Pair} place */
export function planTo(place) {
  const to = onMap(place, tokenOf(state.selected)?.width ?? 1);
  if (state.plan && samePlace(to, state.plan.to)) return;
  update({ plan: { to, rested: false }, moved: null });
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

export async function commitPlan() {
  const [token, to] = [tokenOf(state.selected), state.plan?.to];
  try {
    if (token && to && !samePlace(to, token.at)) await move(token.name, to, state.gait, state.safest);
  } finally {
    if (state.plan?.to === to) update({ plan: null });
  }
}

/**
 * @param {string} name
 * @param {Pair} to
 * @param {Gait} gait
 * @param {boolean} safest
 */
export function move(name, to, gait, safest) {
  return change(async () => {
    const route = await ask(moveQuestion(name, to, gait, safest));
    if (route.mount) return mount(name, route.mount, route.provokes);
    const other = route.provokes.length > 0 && !safest ? await ask(moveQuestion(name, to, gait, true)) : undefined;
    return carryOut(name, { do: "move", name, to, squeezed_into: route.squeezed_into }, route, saferThan(route, other));
  });
}

/**
 * Goes by a 5-ft step if the engine allows one, and else by the safest walk.
 * @param {string} name
 * @param {Pair} to
 */
export async function stepOrWalk(name, to) {
  const { legal } = await ask(moveQuestion(name, to, "step", false));
  return move(name, to, legal ? "step" : "walk", true);
}

/** Makes the move of a charge at the target. It is asked afresh, since the board may have changed. */
export function charge() {
  const { selected: name, target, aim } = state;
  if (!name || !target) return;
  return change(async () => {
    const route = await ask({ ask: "charge", attacker: name, target, with: aim.with });
    if (!route.legal || !route.at) throw new Error(route.verdict);
    return carryOut(name, { do: "move", name, to: route.at }, route);
  });
}

/**
 * Makes an edit, and keeps the ruling on it as the last move.
 * @param {string} name
 * @param {Edit} edit
 * @param {Answer<"move" | "charge">} route
 * @param {Answer<"move">} [safer]
 */
async function carryOut(name, edit, route, safer) {
  const reply = await transport.ask({ ask: "edit", edits: [edit], change: { by } });
  if (reply.answer === "board" && state.selected === name) {
    update({ moved: { name, revision: reply.revision, route, safer }, gait: "walk" });
  }
  return reply;
}
