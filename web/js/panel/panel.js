// The panel beside the map.

import { byId, render } from "../dom.js";
import { state, view } from "../state.js";
import { creatureCard } from "./creature.js";
import { moveCard } from "./move.js";
import { roster } from "./roster.js";
import { rulingCard } from "./ruling.js";

/** The height below which the panel cannot hold a creature's controls and its ruling together. */
const ROOMY = 760;

function showRuling() {
  const [panel, top] = [byId("panel"), Math.min(byId("move").offsetTop, byId("ruling").offsetTop)];
  panel.scrollTo(0, (state.target || state.moved) && panel.clientHeight < ROOMY ? top : 0);
}

export function startPanel() {
  const who = () => [state.board, state.selected, state.target];
  const answers = (/** @type {(keyof Answers)[]} */ ...keys) => keys.map((key) => state.answers[key]);
  view(
    () => [...who(), state.aim, ...answers("fits")],
    () => render(byId("creature"), creatureCard()),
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
      ...answers("threat", "attack", "damage", "side", "maneuver", "approach"),
    ],
    () => render(byId("ruling"), rulingCard()),
  );
  view(who, () => render(byId("roster"), roster()));
  view(() => [state.selected, state.target, state.moved, !state.answers.attack, !state.answers.side], showRuling);
}
