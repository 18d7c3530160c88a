// The height of the map's roof.

import { edit } from "../changes.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { showDialog } from "./dialog.js";
import { inputsOf } from "./inputs.js";

export function showCeiling() {
  const draft = { height: state.board.encounter.map.ceiling };
  showDialog("Ceiling", ({ finish, redraw }) => {
    const set = (/** @type {typeof draft.height} */ height) => finish(() => edit({ do: "ceiling", height }));
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      void set(draft.height);
    };
    return h(
      "form.fields",
      { onsubmit },
      inputsOf(draft, redraw).text("Height above floor 0", "height", { placeholder: "Open sky", autofocus: true }),
      h("button.primary", null, "Set the ceiling"),
      button("Open the sky", () => set(null)),
    );
  });
}
