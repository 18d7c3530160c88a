// The way to the engine: here, the local server. The one-file page has another module with these exports.

import { state } from "./state.js";

const PATIENCE_MS = 2500;
const NOT_RUNNING = "Armspan is not running. Start it again, and this page carries on.";
const NOT_MADE = "This change was not made, because Armspan was not running. Make it again once Armspan is.";

/**
 * @template Result
 * @param {string} route
 * @param {RequestInit} [options]
 * @param {string} [error] what to say if no answer comes
 * @returns {Promise<Result | Answer<"error">>}
 */
async function call(route, options, error = NOT_RUNNING) {
  try {
    return await (await fetch(route, options)).json();
  } catch {
    return { answer: "error", error, faults: [] };
  }
}

/**
 * A request that names the encounter on this page, so that a change cannot land in another.
 * @param {BodyInit} body
 * @param {Record<string, string>} [headers]
 */
function posting(body, headers) {
  return {
    method: "POST",
    body,
    headers: { ...(state.status && { "Armspan-Encounter": state.status.id }), ...headers },
  };
}

/**
 * @param {Question} request
 * @param {AbortSignal} [signal] it ends a question whose answer is no longer wanted
 * @returns {Promise<Reply>}
 */
export function ask(request, signal) {
  return call("ask", { ...posting(JSON.stringify(request)), signal }, "change" in request ? NOT_MADE : NOT_RUNNING);
}

/**
 * Reads someone else's file, and unless it is a `preview` adds what it holds to the encounter.
 * @param {Blob} file
 * @param {Omit<Asked<"import">, "ask" | "text">} request
 * @returns {Promise<Reply>}
 */
export function importFile(file, request) {
  // A header holds only ASCII, and a creature's name may not.
  const escaped = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const headers = { "Armspan-Import": JSON.stringify(request).replace(/[^ -~]/g, escaped) };
  return call("import", posting(file, headers), request.preview ? NOT_RUNNING : NOT_MADE);
}

/**
 * The picture of the open encounter, if it can be had.
 * @returns {Promise<Blob | undefined>}
 */
export function picture() {
  return fetch("picture")
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => undefined);
}

/**
 * Gives the open encounter the picture that it names and lacks.
 * @param {Blob} picture
 * @returns {Promise<Status | Answer<"error">>}
 */
export function supplyPicture(picture) {
  return call("picture", posting(picture), NOT_MADE);
}

/** @returns {Promise<Status | Answer<"error">>} */
export function status() {
  return call("status");
}

/** @returns {Promise<List | Answer<"error">>} */
export function list() {
  return call("encounters");
}

/**
 * @param {Action} action
 * @returns {Promise<Status | Answer<"error">>}
 */
export function act(action) {
  return call("encounters", posting(JSON.stringify(action)), NOT_MADE);
}

/** It asks for a file of the page, which the server gives even while the engine is busy. */
export function isAnswering() {
  return fetch("icon.svg", { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    () => true,
    () => false,
  );
}
