// Trying out a move, and then making it. An illegal one is explained and still made.

import { samePlace, tokenOf } from "../board.js";
import { by, change } from "../changes.js";
import { ask } from "../engine.js";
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
    const route = await ask({ ask: "move", name, to, as: gait, safest });
    const other =
      route.provokes.length > 0 && !safest ? await ask({ ask: "move", name, to, as: gait, safest: true }) : undefined;
    const reply = await transport.ask({
      ask: "edit",
      edits: [{ do: "move", name, to, squeezed_into: route.squeezed_into }],
      change: { by },
    });
    if (reply.answer === "board" && state.selected === name) {
      update({ moved: { name, revision: reply.revision, route, safer: saferThan(route, other) }, gait: "walk" });
    }
    return reply;
  });
}
