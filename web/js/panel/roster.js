// Everyone on the map, and whatever is out of place.

import { creatureOf, listed, select } from "../board.js";
import { button } from "../controls.js";
import { showAdd } from "../dialogs/add.js";
import { h } from "../dom.js";
import { reveal } from "../map/camera.js";
import { livery, notesOn } from "../map/pieces.js";
import { state } from "../state.js";
import { catchFlatFooted } from "../turn.js";
import { reasons } from "./working.js";

const MOST_FINDINGS = 20;

/**
 * @param {string} heading
 * @param {Reason[]} found
 */
function findings(heading, found) {
  const open = heading === "Out of place";
  return (
    found.length > 0 &&
    h(
      "details.card",
      { open, class: open && "problems" },
      h("summary", null, `${heading} (${found.length})`),
      reasons(found.slice(0, MOST_FINDINGS)),
    )
  );
}

export function roster() {
  const [{ tokens, problems, advice }, shown] = [state.board, listed()];
  const entry = (/** @type {Token} */ token) => {
    const label = [
      h("span.face", { style: livery(token), "aria-hidden": true }, token.initials),
      h("b", null, token.name),
      h("span.soft", null, notesOn(token, /** @type {Creature} */ (creatureOf(token.name)))),
    ];
    const pick = () => [select(token.name), reveal(token.at, token.width)];
    return h("li", null, button(label, pick, { title: token.name, "aria-current": token.name === state.selected }));
  };
  const isStrip = Boolean(state.selected) || state.tool === "area";
  return [
    !isStrip &&
      h(
        "section.card.welcome",
        null,
        h("h2", null, "Who can reach whom?"),
        h(
          "ul",
          null,
          h("li", null, h("b", null, "Click"), " a creature to see what it threatens."),
          h("li", null, h("b", null, "Click a foe"), " next, for the ruling and its arithmetic."),
          h("li", null, h("b", null, "Drag"), " to see what a move costs, and who gets a swing."),
          h("li", null, h("b", null, "Paste"), " a stat block, or drop a character file, a bestiary or a map."),
        ),
      ),
    !isStrip && findings("Out of place", problems),
    h(
      "section.card",
      { class: isStrip && "strip", "aria-label": "Creatures" },
      h("h3", null, `Creatures (${tokens.length})`),
      !isStrip &&
        tokens.length > 0 &&
        h(
          "div.chips",
          null,
          button("Everyone is flat-footed", catchFlatFooted, { class: "chip", title: "As a fight starts (X)" }),
        ),
      tokens.length > 0
        ? h("ul.roster", null, shown.map(entry))
        : button("Add the first", showAdd, { class: "primary" }),
      shown.length < tokens.length && h("p.soft", null, `${tokens.length - shown.length} more are on the map.`),
    ),
    !isStrip && findings("Worth knowing", advice),
  ];
}
