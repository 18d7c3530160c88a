// A modal dialog, which shows its own errors.

import { button, iconButton } from "../controls.js";
import { h, quoted, render } from "../dom.js";
import { messageOf } from "../engine.js";
import { state } from "../state.js";

/**
 * @typedef {object} Dialog
 * @property {() => void} close
 * @property {() => void} redraw
 * @property {() => boolean} [holdsWork] if it says so, Escape and the cross ask before they close the dialog
 * @property {(work: () => Promise<unknown>) => Promise<void>} attempt runs `work`, then redraws with any error; it
 *   refuses while the encounter that the dialog was opened for is not the open one
 * @property {(work: () => Promise<unknown>) => Promise<void>} finish likewise, and closes if all went well; a second
 *   call meanwhile, as from a double click, does nothing
 */

/** @type {Set<Promise<unknown>>} for each dialog that is open, its closing */
const closings = new Set();

/**
 * Ends when `work` has, and every dialog that it led to is closed.
 * @param {() => Promise<unknown>} work
 */
export async function throughDialogs(work) {
  const before = new Set(closings);
  await work();
  for (const closing of closings) if (!before.has(closing)) await closing;
}

/**
 * A dialog about the open encounter, which can change no other.
 * @param {string} heading
 * @param {(dialog: Dialog) => Child} content
 * @param {string} [kind] a class
 */
export function showDialog(heading, content, kind) {
  return open(heading, content, { kind, encounter: state.status });
}

/**
 * A dialog that starts or picks an encounter, whichever is open meanwhile.
 * @param {string} heading
 * @param {(dialog: Dialog) => Child} content
 */
export function showChooser(heading, content) {
  return open(heading, content, {});
}

/** @param {Status} encounter */
function checkIsOpen({ id, name }) {
  if (id === state.status.id) return;
  throw new Error(`Another encounter has been opened, so this change was not made. It is meant for “${name}”.`);
}

/**
 * @param {string} heading
 * @param {(dialog: Dialog) => Child} content
 * @param {{ kind?: string, encounter?: Status }} options
 */
function open(heading, content, { kind, encounter }) {
  const body = h("div.body");
  const refusal = h("p.refusal", { role: "alert" });
  const question = h("div.actions.leaving", { role: "alert" });
  function leave() {
    if (!dialog.holdsWork?.()) return dialog.close();
    const stay = button("Keep editing", () => [render(question, []), body.querySelector("input")?.focus()]);
    const discard = button("Throw it away", dialog.close, { class: "danger" });
    question.replaceChildren(h("p.grow", null, "Throw away what you typed?"), stay, discard);
    stay.focus();
  }
  const header = h("header", null, h("h2.grow", null, heading), iconButton("close", "Close", leave));
  const element = /** @type {HTMLDialogElement} */ (
    h("dialog", { class: kind, "aria-label": heading }, header, question, refusal, body)
  );
  let finishing = false;
  /** @type {Dialog} */
  const dialog = {
    close() {
      element.close();
      element.remove();
    },
    redraw: () => render(body, content(dialog)),
    async attempt(work) {
      try {
        if (encounter) checkIsOpen(encounter);
        await work();
        render(refusal, []);
      } catch (error) {
        render(refusal, quoted(messageOf(error)));
      }
      dialog.redraw();
    },
    async finish(work) {
      if (finishing) return;
      finishing = true;
      await dialog.attempt(() => work().then(dialog.close));
      finishing = false;
    },
  };
  element.onclose = dialog.close;
  // A browser lets only the first `cancel` in a row be refused, so the key itself is.
  element.onkeydown = element.oncancel = (/** @type {Event} */ event) => {
    if ((event instanceof KeyboardEvent && event.key !== "Escape") || !dialog.holdsWork?.()) return;
    event.preventDefault();
    leave();
  };
  const closing = new Promise((closed) => element.addEventListener("close", closed));
  closings.add(closing);
  void closing.then(() => closings.delete(closing));
  dialog.redraw();
  document.body.append(element);
  element.showModal();
  return dialog;
}
