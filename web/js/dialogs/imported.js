// What an import did, and what it had to guess or leave out.

import { button, dropdown, field } from "../controls.js";
import { h, quoted } from "../dom.js";
import { reasons } from "../panel/working.js";
import { showDialog } from "./dialog.js";

const ENCODINGS = [
  "windows-1252",
  "macintosh",
  "windows-1250",
  "windows-1251",
  "utf-16le",
  "shift_jis",
  "gbk",
  "big5",
  "euc-kr",
];

/**
 * @param {Answer<"import">} answer
 * @param {boolean} open
 */
export function warningList({ warnings }, open) {
  const items = warnings.map(({ text }) => h("li", null, quoted(text)));
  return (
    items.length > 0 &&
    h("details.warnings", { open }, h("summary", null, `Guessed or left out (${items.length})`), h("ul", null, items))
  );
}

/**
 * @param {Answer<"import">} answer
 * @param {[string, () => Promise<unknown>][]} offers other things to do about it
 */
export function showImported(answer, offers) {
  showDialog("Imported", ({ close, finish }) => [
    h("p.verdict", null, quoted(answer.verdict)),
    warningList(answer, true),
    reasons(answer.reasons),
    h(
      "div.actions",
      null,
      offers.map(([label, act]) => button(label, () => finish(act))),
      button("Done", close, { class: "primary", autofocus: true }),
    ),
  ]);
}

/**
 * @param {string} name the file's
 * @param {Answer<"import">} preview
 * @param {Record<"open" | "add", () => Promise<unknown>>} ways
 */
export function askOpenOrAdd(name, { verdict }, { open, add }) {
  showDialog(name, ({ finish }) => [
    h("p", null, `${verdict} The encounter that is open stays in your list either way.`),
    h(
      "div.actions",
      null,
      button("Add its creatures here", () => finish(add)),
      button("Open it", () => finish(open), { class: "primary", autofocus: true }),
    ),
  ]);
}

/**
 * @param {string} message why the file could not be read as it is
 * @param {(encoding: string) => Promise<unknown>} retry
 */
export function askEncoding(message, retry) {
  let encoding = ENCODINGS[0];
  showDialog("Which encoding?", ({ finish }) => [
    h("p", null, message),
    h(
      "div.fields",
      null,
      field(
        "Encoding",
        dropdown(
          ENCODINGS.map((name) => [name, name]),
          encoding,
          (name) => (encoding = name),
        ),
      ),
      button("Read it", () => finish(() => retry(encoding)), { class: "primary" }),
    ),
  ]);
}
