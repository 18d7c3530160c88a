// A modal dialog, which shows its own errors.

import { iconButton } from "../controls.js";
import { h, render } from "../dom.js";
import { messageOf } from "../engine.js";

/**
 * @typedef {object} Dialog
 * @property {() => void} close
 * @property {() => void} redraw
 * @property {(work: () => Promise<unknown>) => Promise<void>} attempt runs `work`, then redraws with any error
 */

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
  /** @type {Dialog} */
  const dialog = {
    close() {
      element.close();
      element.remove();
    },
    redraw: () => render(body, content(dialog)),
    async attempt(work) {
      refusal.textContent = await work().then(() => "", messageOf);
      dialog.redraw();
    },
  };
  element.onclose = dialog.close;
  dialog.redraw();
  document.body.append(element);
  element.showModal();
  return dialog;
}
