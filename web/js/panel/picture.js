// The panel of the Picture tool: the squares that are marked, and the picture's place in numbers.

import { removePicture } from "../changes.js";
import { button, field, rounded } from "../controls.js";
import { fieldOf, h } from "../dom.js";
import { chooseFiles } from "../files.js";
import { isLinedUp, lineUp, measured, placePicture, placement } from "../map/lineup.js";
import { takeTool } from "../map/tools.js";
import { state, update } from "../state.js";

/** @param {Marked} marked */
function counting(marked) {
  const found = measured();
  const oninput = (/** @type {Event} */ event) =>
    update({ marked: { ...marked, across: fieldOf(event).valueAsNumber } });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    void lineUp();
  };
  return [
    h(
      "form.fields",
      { onsubmit },
      field("Squares across the box", h("input", { type: "number", min: 1, value: marked.across || "", oninput })),
      h("button.primary", { disabled: !found }, "Line up"),
    ),
    h(
      "p.soft",
      null,
      found
        ? `${found.squares.join(" × ")} squares of ${rounded(found.pitch)} pixels. The lines in the box should lie on the picture's.`
        : "The box must hold a whole number of squares, and at least one each way.",
    ),
  ];
}

function advice() {
  return [
    null,
    h(
      "p",
      null,
      isLinedUp()
        ? "If the two grids drift apart, mark a larger box: the more squares, the closer the match."
        : "Drag a box over 3 × 3 squares of the picture's own grid, or as many as you care to count. Zoom in to be exact.",
    ),
  ];
}

/**
 * @param {string} label
 * @param {"size" | "offset"} key
 * @param {0 | 1} axis
 */
function number(label, key, axis) {
  const onchange = (/** @type {Event} */ event) => {
    const typed = fieldOf(event).valueAsNumber;
    if (Number.isNaN(typed)) fieldOf(event).valueAsNumber = placement()[key][axis];
    else void placePicture((now) => ({ [key]: now[key].with(axis, typed) }));
  };
  // The arrows count their steps from the attribute, so that they keep the finer decimals.
  const value = placement()[key][axis];
  const input = h("input", { type: "number", step: 0.01, value, onchange });
  input.setAttribute("value", String(value));
  return field(label, input);
}

export function pictureCard() {
  const done = button("Done", () => takeTool("select"));
  return h(
    "section.card",
    null,
    h("h2", null, "Line up the picture"),
    state.picture
      ? [
          state.marked ? counting(state.marked) : advice(),
          h("h3", null, "In squares"),
          h("div.fields", null, number("Width", "size", 0), number("Height", "size", 1)),
          h("div.fields", null, number("Left edge", "offset", 0), number("Top edge", "offset", 1)),
          h(
            "div.actions",
            null,
            button("Size the map to the picture", () => placePicture(() => ({}), true)),
            button("Remove the picture", () => removePicture().then(() => takeTool("select"))),
            done,
          ),
        ]
      : [
          h("p", null, "The map has no picture. Drop one on the page."),
          h(
            "div.actions",
            null,
            button("Choose a picture…", () => chooseFiles()),
            done,
          ),
        ],
  );
}
