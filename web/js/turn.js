// What the game master says of a round: whose turn starts, who is caught flat-footed, and who takes a swing.

import { select, tokenOf } from "./board.js";
import { change, edit, send } from "./changes.js";
import { notify } from "./engine.js";
import { state, update } from "./state.js";

/** @param {string} name */
export async function startTurn(name) {
  const ending = tokenOf(name)?.expiring ?? [];
  await edit({ do: "turn", name });
  if (state.selected === name) select(name, state.target);
  notify(`${name}'s turn starts.${ending.length > 0 ? ` That ends: ${ending.join(", ")}.` : ""}`);
}

export async function catchFlatFooted() {
  await edit({ do: "flat_footed" });
  notify("Everyone is flat-footed until their turn.");
}

/**
 * Uses up one of a creature's attacks of opportunity. The last move stays in view, since others may have a swing too.
 * @param {string} name
 */
export function spend(name) {
  return change(async () => {
    const { moved } = state;
    const reply = await send([{ do: "spend", name }]);
    if (moved && reply.answer === "board" && state.selected === moved.name) {
      update({ moved: { ...moved, revision: reply.revision, safer: undefined, spent: [...moved.spent, name] } });
    }
    return reply;
  });
}
