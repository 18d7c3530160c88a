// The panel beside the map.

import { byId, render } from "../dom.js";
import { good } from "../engine.js";
import { isAsking } from "../questions.js";
import { afterUpdate, state, view } from "../state.js";
import { areaCard } from "./area.js";
import { creatureCard } from "./creature.js";
import { moveCard } from "./move.js";
import { pictureCard } from "./picture.js";
import { roster } from "./roster.js";
import { rulingCard } from "./ruling.js";

/** Scrolls past the creature's controls if the panel cannot hold them and the ruling together. */
function showRuling() {
  const [panel, top] = [byId("panel"), Math.min(byId("move").offsetTop, byId("ruling").offsetTop)];
  const verdicts = [
    ...panel.querySelectorAll(
      state.moved ? "#move .verdict" : "#ruling :is(.verdict, .threatened, .figures, .charge.open)",
    ),
  ];
  const origin = panel.getBoundingClientRect().top - panel.scrollTop;
  const bottom = Math.max(0, ...verdicts.map((it) => it.getBoundingClientRect().bottom - origin));
  const asked = state.target || state.moved || good(state.answers.threatened)?.by.length;
  panel.scrollTo(0, asked && bottom > panel.clientHeight ? top : 0);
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
    () => [...who(), state.aim, ...answers("fits")],
    () => render(byId("creature"), isAiming() ? [] : creatureCard()),
  );
  view(
    () => [state.tool, state.board, state.picture, state.marked],
    () => render(byId("lineup"), state.tool === "picture" && pictureCard()),
  );
  view(
    () => [state.moved],
    () => render(byId("move"), moveCard()),
  );
  view(
    () => [
      ...who(),
      state.tab,
      state.aim,
      state.maneuver,
      state.area,
      isAiming() && !state.cursor,
      ...answers("threat", "threatened", "charge", "attack", "damage", "side", "maneuver", "approach", "area"),
    ],
    () => render(byId("ruling"), isAiming() ? areaCard() : rulingCard()),
  );
  view(who, () => render(byId("roster"), roster()));
  view(
    () => [
      state.selected,
      state.target,
      state.moved,
      isAiming(),
      state.tab,
      ...answers("attack", "side", "charge", "threatened", "maneuver", "approach").map(Boolean),
    ],
    showRuling,
  );
  markBusy();
}
