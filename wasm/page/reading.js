// The engine's view of an encounter's text.

import { ArmspanError, Table } from "../../npm/table.js";

/**
 * @param {unknown} error
 * @returns {Answer<"error">}
 */
export function refusal(error) {
  const faults = error instanceof ArmspanError ? error.faults : [];
  const stopped = error instanceof WebAssembly.RuntimeError ? "The engine has stopped; reload the page. " : "";
  return { answer: "error", error: stopped + (error instanceof Error ? error.message || error.name : error), faults };
}

/**
 * @template Result
 * @param {string} text
 * @param {(table: Table) => Result} read
 */
export function withTable(text, read) {
  const table = new Table(text);
  try {
    return read(table);
  } finally {
    table.free();
  }
}

/**
 * The encounter that a text holds, or why it holds none.
 * @param {string} text
 */
export function contents(text) {
  try {
    return { encounter: withTable(text, (table) => table.ask({ ask: "board" }).encounter), trouble: null };
  } catch (error) {
    return { trouble: refusal(error).error };
  }
}

/**
 * @param {string} text
 * @param {string} name
 */
export function renamed(text, name) {
  return withTable(text, (table) => {
    table.ask({ ask: "edit", edits: [{ do: "name", name }] });
    return table.ask({ ask: "text" }).text;
  });
}
