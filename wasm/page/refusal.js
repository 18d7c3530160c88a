// Whatever was thrown, as the protocol's answer to bad input.

import { ArmspanError } from "../../npm/table.js";

/**
 * @param {unknown} error
 * @returns {Answer<"error">}
 */
export function refusal(error) {
  const faults = error instanceof ArmspanError ? error.faults : [];
  const stopped = error instanceof WebAssembly.RuntimeError ? "The engine has stopped; reload the page. " : "";
  return { answer: "error", error: stopped + (error instanceof Error ? error.message || error.name : error), faults };
}
