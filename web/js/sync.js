// Keeps the page's board the same as the engine's, whoever changed it.

import { ask, notify } from "./engine.js";
import { state, update } from "./state.js";
import * as transport from "./transport.js";

const POLL_MS = 500;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Runs `work` once all that was begun before it is done, so that each change sees the board of the last.
 * @template Result
 * @param {() => Promise<Result>} work
 */
export async function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** @param {Answer<"board">} board */
export function show(board) {
  const kept = (/** @type {string | null} */ name) => (board.tokens.some((it) => it.name === name) ? name : null);
  const selected = kept(state.selected);
  const attacks = board.encounter.creature.find((creature) => creature.name === selected)?.attacks;
  const aim = {
    ...state.aim,
    with: attacks?.find((attack) => attack.name === state.aim.with)?.name,
    wheel: board.has_wheels ? state.aim.wheel : undefined,
  };
  const moved = state.moved?.revision === board.revision ? state.moved : null;
  update({ board, selected, target: selected && kept(state.target), aim, moved, plan: selected ? state.plan : null });
}

/** Fetches the status, and the board too if that is no longer the one shown. */
export async function refresh() {
  const status = { ...state.status, ...(await transport.status()) };
  const [run, revision] = status.stamp.split(".");
  if (run !== state.status.stamp.split(".")[0] || Number(revision) !== state.board.revision) {
    const board = await ask({ ask: "board" }).catch(() => undefined);
    if (!board) return update({ status: { ...status, stamp: state.status.stamp } });
    show(board);
    notify("The encounter was changed elsewhere.");
  }
  if (JSON.stringify(status) !== JSON.stringify(state.status)) update({ status });
}

export async function connect() {
  const status = { stamp: "", file: "", trouble: null, ...(await transport.status()) };
  const [board, catalog] = await Promise.all([ask({ ask: "board" }), ask({ ask: "catalog" })]);
  update({ status, board, catalog });
  const poll = () => inTurn(refresh).finally(() => setTimeout(poll, POLL_MS));
  setTimeout(poll, POLL_MS);
}
