// Trying out a move, and then making it. An illegal one is explained and still made.

import { carrierOf, samePlace, tokenOf } from "../board.js";
import { change, send } from "../changes.js";
import { ask, good, orThrow } from "../engine.js";
import { asDropped, moveQuestion, rangeQuestion } from "../questions.js";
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
function isAt(token, to, elevation) {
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
function move(name, to, gait, safest, elevation) {
  return change(async () => {
    const range = await ask(rangeQuestion(name, gait, elevation)).catch(() => undefined);
    const asked = asDropped(moveQuestion(name, to, gait, safest, elevation), range);
    const route = await ask(asked);
    if (route.legal && route.strikes_at) return strikeInPassing(name, route);
    // It can be taken in this one's place, so it must end in the same part.
    const safer = { ...asked, safest: true, squeezed_into: route.squeezed_into };
    const other = route.provokes.length > 0 && !safest ? await ask(safer) : undefined;
    const edits = route.legal ? route.edits : putting(name, to, elevation, route.squeezed_into);
    return carryOut(name, edits, route, saferThan(route, other));
  });
}

/**
 * Makes a move in two parts, and asks about the attack on the target between them.
 * @param {string} name
 * @param {Answer<"move">} route
 */
async function strikeInPassing(name, route) {
  const { strikes_at: to, path, path_ft, path_parts } = route;
  const { target, aim } = state;
  if (!to || !target) return carryOut(name, route.edits, route);
  const place = path.findIndex((at) => samePlace(at, to));
  const height = tokenOf(name)?.flies ? path_ft[place] : undefined;
  orThrow(await send(putting(name, to, height, path_parts[place])));
  const strike = good(await transport.ask({ ask: "attack", attacker: name, target, with: aim.with, wheel: aim.wheel }));
  const reply = await carryOut(name, route.edits, route, undefined, true);
  if (state.moved && strike?.answer === "attack") update({ moved: { ...state.moved, strike } });
  return reply;
}

/** Makes the pass that the engine offers, asked afresh since the board may have changed. */
export function takePass() {
  const { selected: attacker, target, aim } = state;
  if (!attacker || !target) return;
  return change(async () => {
    const { pass } = await ask({ ask: "approach", attacker, target, with: aim.with, wheel: aim.wheel });
    if (!pass.legal) throw new Error(pass.verdict);
    return strikeInPassing(attacker, { ...pass, answer: "move" });
  });
}

/** @param {Token} token a flier that stays where it is */
export function hover({ name, at }) {
  return makeIfLegal(name, () => ask(moveQuestion(name, at, "walk", false)));
}

/**
 * The edits that put a creature somewhere, whether or not the engine offers a way there.
 * @param {string} name
 * @param {Pair} to
 * @param {number | undefined} feet the height that was chosen for a flier
 * @param {Pair | null} squeezed_into
 * @returns {Edit[]}
 */
function putting(name, to, feet, squeezed_into) {
  /** @type {Edit} */
  const across = { do: "move", name, to, squeezed_into };
  return feet === undefined ? [across] : [across, { do: "altitude", name, feet }];
}

/** Makes the last move by its safer route instead, which may leave the creature facing another way. */
export function takeSaferRoute() {
  const { moved } = state;
  const safer = moved?.safer;
  if (safer) return change(() => carryOut(moved.name, safer.edits, safer, undefined, true));
}

/**
 * @typedef {object} Offer A place that the engine has offered: one to stand in, a remedy or a better shot.
 * @property {Edit[]} edits those that take it
 * @property {Pair | null} at
 * @property {Pair | null} squeezed_into
 * @property {number | null} [elevation_ft] the height at which a flier ends
 * @property {number | null} [feet_ft] the same, where there is no `elevation_ft`
 * @property {Gait | null} [as]
 * @property {number | null} [cost_ft]
 * @property {number | null} [by_ft] the same, where there is no `cost_ft`
 */

/**
 * Takes up an offer, and shows the ruling on the safest way there that costs no more than was offered.
 * @param {string} name
 * @param {Offer} offer
 */
export function goTo(name, offer) {
  return change(async () => {
    const { at, squeezed_into, edits } = offer;
    const within = offer.cost_ft ?? offer.by_ft;
    if (!at || within === 0) return edits.length > 0 ? send(edits) : state.board;
    const elevation = tokenOf(name)?.flies ? (offer.elevation_ft ?? offer.feet_ft ?? undefined) : undefined;
    const asked = { ...moveQuestion(name, at, offer.as ?? "step", true, elevation), squeezed_into, within };
    const tried = await ask(asked);
    const route = tried.legal || offer.as ? tried : await ask({ ...asked, as: "walk" });
    if (!route.legal) throw new Error(route.verdict);
    return carryOut(name, edits, route);
  });
}

/**
 * @param {string} name
 * @param {Pair} to
 */
export function stepTo(name, to) {
  return makeIfLegal(name, () => ask(moveQuestion(name, to, "step", true)));
}

/** Makes the move of a charge at the target. */
export function charge() {
  const { selected: name, target, aim } = state;
  if (!name || !target) return;
  update({ tab: "attack" });
  return makeIfLegal(name, () => ask({ ask: "charge", attacker: name, target, with: aim.with, wheel: aim.wheel }));
}

/**
 * @param {string} name
 * @param {() => Promise<Answer<"move" | "charge">>} ruling asked afresh, since the board may have changed
 */
function makeIfLegal(name, ruling) {
  return change(async () => {
    const route = await ruling();
    if (!route.legal) throw new Error(route.verdict);
    return carryOut(name, route.edits, route);
  });
}

/**
 * Makes some edits as one change, and keeps the ruling on them as the last move.
 * @param {string} name
 * @param {Edit[]} edits
 * @param {Answer<"move" | "charge">} route
 * @param {Answer<"move">} [safer]
 * @param {boolean} [continues] whether they finish the last change
 */
async function carryOut(name, edits, route, safer, continues) {
  const reply = await send(edits, continues);
  if (reply.answer === "board" && state.selected === name) {
    const moved = { name, revision: reply.revision, route, safer, aim: state.aim, spent: [] };
    update({ moved, gait: "walk", strikes: false });
  }
  return reply;
}
