// Taking one creature out of an entry that stands for several.

import { creatureOf } from "../board.js";
import { addBy } from "../changes.js";
import { button } from "../controls.js";
import { row } from "./working.js";

/** @param {string} name */
export function splitButton(name) {
  const count = creatureOf(name)?.count ?? 1;
  const split = () => addBy({ ask: "edit", edits: [{ do: "split", name }] });
  return count > 1 && row(`${count} of them`, button("Split one off", split, { class: "chip" }));
}
