// Keeps the page's board the same as the engine's, whoever changed it.

import { select } from "./board.js";
import { ask, messageOf, notify, orThrow } from "./engine.js";
import { state, update } from "./state.js";
import * as transport from "./transport.js";

const POLL_MS = 500;
const PULSE_MS = 1000;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Whether the last look failed. The engine may since have been started again, and count its revisions afresh. */
let isCutOff = false;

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

/**
 * Runs `work` in its turn. The page says "Saving" from now until it knows how that went.
 * @template Result
 * @param {() => Promise<Result>} work
 * @param {boolean} [expected] whether `work` may change the board without showing it
 */
export function saving(work, expected = false) {
  update({ saving: state.saving + 1 });
  return inTurn(async () => {
    try {
      if (isCutOff) await refresh();
      return await work();
    } finally {
      await refresh(expected);
      update({ saving: state.saving - 1 });
    }
  });
}

/** Why what the page shows may not be saved. */
export function trouble() {
  return state.silent
    ? "Armspan is not answering, so nothing can be saved. Resume it or start it again, and this page carries on."
    : state.status.trouble;
}

/**
 * @param {Answer<"board">} board
 * @param {Status} status
 */
export function show(board, status = state.status) {
  const kept = (/** @type {string | null} */ name) => (board.tokens.some((it) => it.name === name) ? name : null);
  const selected = kept(state.selected);
  const attacks = board.encounter.creature.find((creature) => creature.name === selected)?.attacks;
  const aim = {
    ...state.aim,
    with: attacks?.find((attack) => attack.name === state.aim.with)?.name,
    wheel: board.has_wheels ? state.aim.wheel : undefined,
  };
  const moved = state.moved?.revision === board.revision ? state.moved : null;
  const plan = selected ? state.plan : null;
  update({ board, status, selected, target: selected && kept(state.target), aim, moved, plan });
}

/** Fetches the status, and the board and its text too if they are no longer those that the page has. */
async function refresh(expected = false) {
  try {
    await follow(orThrow(await transport.status()), expected);
    isCutOff = false;
  } catch (error) {
    isCutOff = true;
    const trouble = messageOf(error);
    if (trouble !== state.status.trouble) update({ status: { ...state.status, trouble, can_save: false } });
  }
}

/**
 * @param {Status} status
 * @param {boolean} expected
 */
async function follow(status, expected) {
  const [run, revision] = status.stamp.split(".");
  const isStale = run !== state.status.stamp.split(".")[0] || Number(revision) !== state.board.revision;
  const [board, file] = await Promise.all([
    isStale && ask({ ask: "board" }),
    status.stamp !== state.status.stamp && ask({ ask: "text" }),
  ]);
  if (file) update({ text: file.text });
  if (!board) {
    if (JSON.stringify(status) !== JSON.stringify(state.status)) update({ status });
    return;
  }
  const isAnother = status.id !== state.status.id;
  // A restart, or a comment added in an editor, gives a new stamp to the same encounter.
  const hasChanged = JSON.stringify(board.encounter) !== JSON.stringify(state.board.encounter);
  if (isAnother) select(null);
  show(board, status);
  if (expected) return;
  if (isAnother) tell(`“${status.name}” was opened elsewhere.`);
  else if (hasChanged) tell("The encounter was changed elsewhere.");
}

/**
 * News that the user did not ask for, which must not hide a refusal of what they did.
 * @param {string} news
 */
function tell(news) {
  const { notice } = state;
  if (!notice?.bad) notify(news);
  else if (!notice.text.includes(news)) notify(`${notice.text}\n${news}`, true);
}

/** It takes no turn, since a suspended server leaves every turn waiting. */
async function watchForSilence() {
  const silent = !(await transport.isAnswering());
  if (silent !== state.silent) update({ silent });
  setTimeout(watchForSilence, PULSE_MS);
}

export async function connect() {
  const status = orThrow(await transport.status());
  const [board, catalog, { text }] = await Promise.all([
    ask({ ask: "board" }),
    ask({ ask: "catalog" }),
    ask({ ask: "text" }),
  ]);
  update({ status, board, catalog, text });
  const poll = () => inTurn(refresh).finally(() => setTimeout(poll, POLL_MS));
  setTimeout(poll, POLL_MS);
  setTimeout(watchForSilence, PULSE_MS);
}
