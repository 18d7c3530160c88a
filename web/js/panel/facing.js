// The way that the selected creature faces, in a game that has facing.

import { dropdown, labelled, stepButton } from "../controls.js";
import { face, turn } from "../facing.js";
import { state } from "../state.js";
import { row } from "./working.js";

/** @param {Token} token */
export function facingRow({ name, facing }) {
  if (!state.board.has_facing) return null;
  const { facings } = state.catalog;
  const pick = (/** @type {string} */ word) => face(name, facings.find((it) => it === word) ?? null);
  return row(
    "Facing",
    stepButton("left", "Turn left", () => turn(name, -1), { class: "chip" }),
    dropdown([["", "None: any way"], ...labelled(facings)], facing ?? "", pick, {
      class: "chip",
      "aria-label": "Faces",
    }),
    stepButton("right", "Turn right", () => turn(name, 1), { class: "chip" }),
  );
}
