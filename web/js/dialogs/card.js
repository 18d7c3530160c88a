// A creature's reach card, to print or save.

import { button } from "../controls.js";
import { drawing, h } from "../dom.js";
import { ask } from "../engine.js";
import { downloadPicture } from "../pictures.js";
import { showDialog } from "./dialog.js";

/** @param {string} card the creature's name */
export async function showCard(card) {
  const { svg } = await ask({ ask: "draw", card });
  showDialog(
    "Reach card",
    () => [
      h(
        "div.actions",
        null,
        button("Save as SVG", () => downloadPicture(svg, card, "svg")),
        button("Save as PNG", () => downloadPicture(svg, card, "png")),
        button("Print", () => print(), { class: "primary" }),
      ),
      drawing(svg),
    ],
    "printable",
  );
}
