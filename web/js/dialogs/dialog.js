// A modal dialog, which shows its own errors.

import { iconButton } from "../controls.js";
import { h, quoted, render } from "../dom.js";
import { messageOf } from "../engine.js";

/**
 * @typedef {object} Dialog
 * @property {() => void} close
 * @property {() => void} redraw
 * @property {(work: () => Promise<unknown>) => Promise<void>} attempt runs `work`, then redraws with any error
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
 * @param {string} heading
 * @param {(dialog: Dialog) => Child} content
 * @param {string} [kind] a class
 */
export function showDialog(heading, content, kind) {
  const [body, refusal] = [h("div.body"), h("p.refusal", { role: "alert" })];
  const header = h(
    "header",
    null,
    h("h2.grow", null, heading),
    iconButton("close", "Close", () => dialog.close()),
  );
  const element = /** @type {HTMLDialogElement} */ (
    h("dialog", { class: kind, "aria-label": heading }, header, refusal, body)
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
      render(
        refusal,
        await work().then(
          () => [],
          (error) => quoted(messageOf(error)),
        ),
      );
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
  const closing = new Promise((closed) => element.addEventListener("close", closed));
  closings.add(closing);
  void closing.then(() => closings.delete(closing));
  dialog.redraw();
  document.body.append(element);
  element.showModal();
  return dialog;
}
