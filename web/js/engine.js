// Typed questions to the engine, and telling the user when one goes wrong.

import { update } from "./state.js";
import * as transport from "./transport.js";

/**
 * Asks a question whose answer has the same name.
 * @template {Question["ask"] & Reply["answer"]} Kind
 * @param {Question & { ask: Kind }} question
 * @returns {Promise<Answer<Kind>>}
 */
export async function ask(question) {
  return /** @type {Answer<Kind>} */ (orThrow(await transport.ask(question)));
}

/** The engine's answer to bad input. */
export class Refusal extends Error {
  /** @param {Answer<"error">} reply */
  constructor({ error, faults }) {
    // A key such as `creature.2.size` means nothing to someone who has only the page, but a line of a file does.
    const plain = faults.length > 0 && faults.every((fault) => !fault.line);
    super(plain ? faults.map((fault) => fault.message).join("\n") : error);
    this.kind = faults.at(0)?.kind;
  }
}

/**
 * @template {object} Given
 * @param {Given} reply
 */
export function orThrow(reply) {
  if (Reflect.get(reply, "answer") === "error") throw new Refusal(/** @type {Answer<"error">} */ (reply));
  return /** @type {Exclude<Given, { answer: "error" }>} */ (reply);
}

/**
 * An answer, unless it is an error or has not come yet.
 * @template {Reply} Given
 * @param {Given | undefined} reply
 */
export function good(reply) {
  return reply?.answer === "error" ? undefined : /** @type {Exclude<Given, { answer: "error" }> | undefined} */ (reply);
}

let fading = 0;

/** @param {string} text */
export function notify(text, bad = false) {
  clearTimeout(fading);
  fading = window.setTimeout(() => update({ notice: null }), bad ? 15000 : 5000);
  update({ notice: { text, bad } });
}

/** @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}
