// Changes to the encounter. Each is one step of the history.

import { creatureOf, select } from "./board.js";
import { notify, orThrow } from "./engine.js";
import { state } from "./state.js";
import { stored } from "./stored.js";
import { saving, show } from "./sync.js";
import * as transport from "./transport.js";

/** This tab's name, which outlives a reload. The engine lets a tab undo only its own changes. */
export const by = stored("session", "tab", stored("session", "tab") ?? Math.random().toString(36).slice(2));

/**
 * @param {() => Promise<Reply>} send
 * @returns {Promise<Reply>}
 */
export function change(send) {
  const { id } = state.status;
  return saving(async () => {
    if (id !== state.status.id) throw new Error("Another encounter has been opened, so this change was not made.");
    const reply = orThrow(await send());
    const board = reply.answer === "import" ? reply.board : reply.answer === "board" && reply;
    if (board) show({ ...board, answer: "board" });
    return reply;
  });
}

/**
 * Sends the edits of a change that is under way. One that sets a creature's keys, or names a place in a list, is
 * refused if the board has moved on.
 * @param {Edit[]} edits
 * @param {boolean} [continues] whether they finish the last that were sent, in the same step of the history
 */
export function send(edits, continues) {
  const revision = edits.some((edit) => edit.do === "set" || "index" in edit) ? state.board.revision : undefined;
  return transport.ask({ ask: "edit", edits, change: { by, revision, continues } });
}

/** @param {Edit[]} edits */
export function edit(...edits) {
  return change(() => transport.ask({ ask: "edit", edits, change: { by } }));
}

/**
 * The creature that a change is for.
 * @param {string} name
 */
function present(name) {
  const creature = creatureOf(name);
  if (!creature) throw new Error(`${name} is no longer in the encounter.`);
  return creature;
}

/**
 * The edit that gives a creature these keys. Only those that differ are sent, since JavaScript would round a long
 * number in the others.
 * @param {string} name
 * @param {Partial<DraftCreature>} keys
 * @returns {Edit}
 */
export function setting(name, keys) {
  const now = new Map(Object.entries(present(name)));
  const changed = Object.entries(keys).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(now.get(key)));
  return { do: "set", name, values: Object.fromEntries(changed.map(([key, value]) => [key, value ?? null])) };
}

/**
 * Replaces some of a creature's keys. It is refused if the creature may have changed elsewhere meanwhile.
 * @param {string} name
 * @param {(creature: Creature) => Partial<DraftCreature>} keys
 */
export function alter(name, keys) {
  return change(() => send([setting(name, keys(present(name)))]));
}

/**
 * Replaces some keys of one of a creature's attacks.
 * @param {string} name
 * @param {number} index
 * @param {Partial<DraftAttack>} keys
 */
export function alterAttack(name, index, keys) {
  return alter(name, ({ attacks = [] }) => ({
    attacks: attacks.map((attack, at) => (at === index ? { ...attack, ...keys } : attack)),
  }));
}

/**
 * Adds creatures on free ground near their `at`, selects the last, and returns the names that they got.
 * @param {DraftCreature} creature
 */
export function add(creature, count = 1) {
  return addBy({ ask: "place", creature }, count);
}

/**
 * The same for any change that adds one creature, made `count` times as one step.
 * @param {Question & { ask: "place" | "edit" }} request
 */
export async function addBy(request, count = 1) {
  /** @type {string[]} */
  const names = [];
  while (names.length < count) {
    /** @type {boolean} */
    const continues = names.length > 0;
    await change(() => transport.ask({ ...request, change: { by, continues } }));
    names.push(state.board.tokens[state.board.tokens.length - 1].name);
  }
  select(names[count - 1]);
  return names;
}

export async function clearMap() {
  await edit({ do: "clear_map" });
  notify("The map is cleared, and the creatures stay. Undo takes that back.");
}

export async function removePicture() {
  await edit({ do: "remove_picture" });
  notify("The picture is removed. Undo takes that back.");
}

/** @param {string} name */
export async function remove(name) {
  await edit({ do: "remove", name });
  notify(`Removed ${name}. Undo takes that back.`);
}

/** @param {"undo" | "redo"} ask */
export function travel(ask) {
  return change(() => transport.ask({ ask, change: { by } }));
}
