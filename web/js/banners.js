// The bars under the top one: what is not saved, what can be got back, and what is missing.

import { supplyPicture } from "./backdrop.js";
import { downloadEncounter } from "./bundle.js";
import { removePicture } from "./changes.js";
import { button } from "./controls.js";
import { byId, h, quoted, render } from "./dom.js";
import { act, list, when } from "./encounters.js";
import { notify } from "./engine.js";
import { pickFiles } from "./files.js";
import { icon } from "./icons.js";
import { state, update, view } from "./state.js";
import { stored } from "./stored.js";
import { trouble } from "./sync.js";

/**
 * @param {import("./icons.js").Icon} mark
 * @param {string} text
 * @param {Child[]} buttons
 */
function banner(mark, text, ...buttons) {
  return [icon(mark), h("p", null, quoted(text)), h("div.actions", null, buttons)];
}

function troubleBanner() {
  const text = trouble();
  const save = state.status.can_save && !state.silent && button("Save now", () => act({ do: "save" }));
  return text ? banner("warn", text, save, button("Download a copy", downloadEncounter)) : [];
}

/** @type {Map<string, string>} the names of the encounters that are not open, by id */
let names = new Map();

/**
 * @param {Version} version
 * @param {string} name its encounter's
 */
function whatHappened({ time, kind }, name) {
  if (kind === "unsaved") return `Your changes to ${name} of ${when(time)} could not be saved. They are kept.`;
  if (kind === "crossed")
    return `An editor wrote to ${name} just as the page saved it, on ${when(time)}. The editor's version is kept.`;
  return `Something else wrote over ${name}, and dropped changes that you made here. Your version of ${when(time)} is kept.`;
}

function offerBanner() {
  const [offer, ...others] = state.status.offers;
  if (!offer) return [];
  const { id, time } = offer;
  const name = id === state.status.id ? "this encounter" : `“${names.get(id) ?? offer.file}”`;
  const restore = () =>
    act({ do: "restore", id, time }).then(() => notify("Restored. What it replaced is among the earlier versions."));
  const earlier = others.some((other) => other.id === id) ? " The list of encounters has earlier ones too." : "";
  return banner(
    "history",
    whatHappened(offer, name) + earlier,
    button("Restore", restore),
    button("Dismiss", () => act({ do: "dismiss", id, time })),
  );
}

async function drawOffer() {
  if (state.status.offers.some(({ id }) => id !== state.status.id)) {
    const rows = (await list().catch(() => undefined))?.encounters ?? [];
    names = new Map(rows.map(({ id, name }) => [id, name]));
  }
  render(byId("offer"), offerBanner());
}

function lackingBanner() {
  if (!state.lacking) return [];
  const text = `The map's picture, ${state.lacking}, is missing or unreadable. Drop it on the page.`;
  const choose = () => pickFiles(([file]) => supplyPicture(file), { accept: "image/*" });
  return banner("warn", text, button("Choose the picture…", choose), button("Do without", removePicture));
}

function warningBanner() {
  const { warning } = state.status;
  if (!warning || warning === state.heeded) return [];
  const heed = () => update({ heeded: stored("local", "heeded", warning) });
  return banner("warn", warning, button("Got it", heed));
}

export function startBanners() {
  update({ heeded: stored("local", "heeded") });
  view(
    () => [trouble(), state.status.can_save],
    () => render(byId("trouble"), troubleBanner()),
  );
  view(() => [JSON.stringify(state.status.offers), state.status.id], drawOffer);
  view(
    () => [state.lacking],
    () => render(byId("lacking"), lackingBanner()),
  );
  view(
    () => [state.status.warning, state.heeded],
    () => render(byId("warning"), warningBanner()),
  );
}
