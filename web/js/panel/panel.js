// The panel beside the map.

import { button, iconButton } from "../controls.js";
import { byId, render } from "../dom.js";
import { isAsking } from "../questions.js";
import { afterUpdate, state, update, view } from "../state.js";
import { areaCard } from "./area.js";
import { creatureCard } from "./creature.js";
import { moveCard } from "./move.js";
import { pictureCard } from "./picture.js";
import { roster } from "./roster.js";
import { rulingCard } from "./ruling.js";

function foldButton() {
  const open = state.unfolded === "panel";
  return iconButton("up", "Whole panel", () => update({ unfolded: open ? null : "panel" }), { "aria-expanded": open });
}

/** The answer to a new question is read from its top. */
function rewind() {
  for (const part of document.querySelectorAll("#panel, #ruling .answer")) part.scrollTo(0, 0);
}

export function focusRuling() {
  /** @type {HTMLElement | null} */
  const answer = document.querySelector("#ruling .answer");
  answer?.focus();
}

/** From an update until all that follows from it is drawn, the panel is marked as out of date. */
function markBusy() {
  let updates = 0;
  afterUpdate(() => (updates++, (byId("panel").ariaBusy = "true")));
  view(
    () => [updates],
    () => (byId("panel").ariaBusy = String(isAsking() || state.saving > 0)),
  );
}

export function startPanel() {
  const isAiming = () => state.tool === "area";
  const who = () => [state.board, state.selected, state.target, isAiming()];
  const answers = (/** @type {(keyof Answers)[]} */ ...keys) => keys.map((key) => state.answers[key]);
  view(
    () => [...who(), state.aim, state.unfolded, ...answers("fits")],
    () => render(byId("creature"), isAiming() ? [] : creatureCard()),
  );
  view(
    () => [state.tool, state.board, state.picture, state.marked],
    () => render(byId("lineup"), state.tool === "picture" && pictureCard()),
  );
  view(
    () => [state.moved, state.board],
    () => render(byId("move"), moveCard()),
  );
  view(
    () => [
      ...who(),
      state.tab,
      state.aim,
      state.maneuver,
      state.moved,
      state.area,
      isAiming() && !state.cursor,
      ...answers("threat", "threatened", "charge", "attack", "damage", "side", "maneuver", "approach", "area"),
      ...answers("view", "sees", "seen"),
    ],
    () => render(byId("ruling"), isAiming() ? areaCard() : rulingCard()),
  );
  view(who, () => render(byId("roster"), roster()));
  view(
    () => [state.unfolded],
    () => render(byId("fold"), foldButton()),
  );
  view(() => [state.selected, state.target, state.tab, state.moved, state.unfolded === "panel", isAiming()], rewind);
  view(
    () => [state.selected],
    () => byId("creature").scrollTo(0, 0),
  );
  render(byId("skip"), button("Go to the ruling (G)", focusRuling));
  markBusy();
}
