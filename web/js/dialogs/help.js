// How to work the page.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { TOOLS } from "../map/tools.js";
import { showDialog } from "./dialog.js";

const ACTIONS = [
  ["Select", "Click a creature", "Tab to it, then Enter"],
  ["Choose a target", "Click a foe, or Shift-click anyone", "Tab to it, then Enter"],
  ["Let the target act", "Click it again", "Enter again"],
  ["Start its turn", "Start turn, in the panel", "N"],
  ["Make everyone flat-footed", "The button over the list of creatures, with no one selected", "X"],
  ["Move", "Drag", "Arrows, then Enter"],
  [
    "Fly higher or lower",
    "The wheel during a drag, or the arrows at the right of the map",
    "Page Up and Page Down; + and − during a move",
  ],
  [
    "Turn, in a game with facing",
    "Drag the handle on the selected creature, or the Facing buttons",
    "Comma and full stop",
  ],
  ["Read the ruling", "The panel", "G, then the arrows or Tab"],
  ["Charge, mount, hover", "The buttons in the panel", "Tab to one, then Enter"],
  ["Aim an area", "Area, at the left; point, then click to pin it", "C, then arrows"],
  ["Safest route", "The switch above the map", "S"],
  ["Foes' threat, moves, sight", "The switch below the map", "T, M, O"],
  ["Open or shut a door", "Click its handle", "Tab to it, then Enter"],
  ["Draw", "Build, then pick a tool and drag", "Arrows, and Enter at each end"],
  ["Move a light or a zone", "With its tool, drag its pin", "Enter on its pin, then arrows"],
  ["Line up the picture", "Picture, under Build; drag a box over its squares", "P, then the numbers in the panel"],
  [
    "Pick a tool",
    "The bar at the left",
    TOOLS.map(({ key, label }) => `${key.toUpperCase()} ${label.toLowerCase()}`).join(", "),
  ],
  ["Pan", "Drag the ground", "Shift and arrows"],
  ["Zoom", "Wheel or pinch", "+, − and 0"],
  ["Add, remove", "Add at the left; the bin in the panel", "A, Delete"],
  ["Undo, redo", "The arrows at the top", "Ctrl+Z, Ctrl+Y"],
  ["Back out", "Click the ground", "Escape"],
];

const SOURCES = [
  ["written", "The game's own pages say so."],
  ["pathfinder", "The text leaves it to Pathfinder 1e."],
  ["ruling", "The text is silent, and this is Armspan's call."],
  ["house", "One of your house rules decided it."],
];

async function showLicences() {
  const link = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=license]"));
  let response = await fetch(link.href);
  // The one-file page carries them packed.
  if (response.headers.get("content-type") === "application/gzip") {
    response = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  }
  const notices = await response.text();
  showDialog("Licences", () => h("pre", { tabindex: 0 }, notices), "prose wide");
}

export function showHelp() {
  const row = (/** @type {string} */ tag, /** @type {string[]} */ cells) =>
    h(
      "tr",
      null,
      cells.map((cell) => h(tag, null, cell)),
    );
  showDialog(
    "Help",
    (dialog) => [
      h(
        "table",
        null,
        row("th", ["To", "Mouse or touch", "Keyboard"]),
        ACTIONS.map((cells) => row("td", cells)),
      ),
      h("h3", null, "Where a reason comes from"),
      SOURCES.map(([source, meaning]) => h("p", null, h("span.badge", { class: source }, source), " ", meaning)),
      h("h3", null, "Licence"),
      h(
        "p",
        null,
        "Armspan is under the MIT or the Apache 2.0 licence, and holds other people's work. ",
        button("Licences", () => dialog.attempt(showLicences)),
      ),
    ],
    "prose",
  );
}
