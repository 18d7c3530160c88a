// The way to the engine in the one-file page. It takes the place of web/js/transport.js, with the same exports.

import init from "../../npm/engine.js";
import { ArmspanError, Table } from "../../npm/table.js";
import { stored } from "../../web/js/stored.js";
import { keepPicture, keptPicture } from "./pictures.js";

const KEY = "armspan.encounter";
const RUN = Math.random().toString(36).slice(2);

/** @type {Table} */
let table;
let revision = 0;
/** @type {string | null} what the storage held when it was last read or written */
let kept = null;
/** @type {Record<"unreadable" | "unsaved" | "picture", string | null>} */
const troubles = { unreadable: null, unsaved: null, picture: null };

/** The build puts the engine in the page, packed and in base 64. */
const started = (async () => {
  const packed = await fetch(`data:;base64,${document.getElementById("engine")?.textContent}`);
  const bytes = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  await init({ module_or_path: bytes });
  kept = read();
  try {
    table = new Table(kept ?? example());
  } catch (error) {
    table = new Table(example());
    troubles.unreadable = unreadable(error);
  }
})();

function example() {
  return new Table().ask({ ask: "catalog" }).examples[0].text;
}

/** @param {unknown} error */
function unreadable(error) {
  return `The encounter in this browser's storage cannot be loaded, so it is left alone and nothing is saved. ${error}`;
}

function read() {
  try {
    return localStorage.getItem(KEY);
  } catch (error) {
    troubles.unsaved = unsaved(error);
    return kept;
  }
}

/** @param {unknown} error */
function unsaved(error) {
  return `This browser will not keep the encounter, so download it before you close the page. ${error}`;
}

/** Takes in what another tab has saved, unless that would replace work that only this tab has. */
function followStorage() {
  const text = read();
  if (text === kept || text === null || troubles.unsaved) return;
  kept = text;
  try {
    revision = table.ask({ ask: "open", text }).revision;
    troubles.unreadable = null;
  } catch (error) {
    troubles.unreadable = unreadable(error);
  }
}

function save() {
  if (troubles.unreadable) return;
  const { text } = table.ask({ ask: "text" });
  try {
    localStorage.setItem(KEY, text);
    [kept, troubles.unsaved] = [text, null];
  } catch (error) {
    troubles.unsaved = unsaved(error);
  }
}

/**
 * @param {boolean} changes
 * @param {() => Reply} act
 * @returns {Promise<Reply>}
 */
async function answer(changes, act) {
  await started;
  try {
    if (changes) followStorage();
    const reply = act();
    const board = reply.answer === "import" ? reply.board : reply.answer === "board" && reply;
    if (board && board.revision !== revision) {
      revision = board.revision;
      save();
    }
    return reply;
  } catch (error) {
    if (error instanceof ArmspanError) return { answer: "error", error: error.message, faults: error.faults };
    return { answer: "error", error: `The engine has stopped; reload the page. ${error}`, faults: [] };
  }
}

/** @type {typeof import("../../web/js/transport.js").ask} */
export function ask(request) {
  return answer("change" in request, () => {
    const replaced = request.ask === "open" && table.ask({ ask: "text" }).text;
    const reply = table.ask(request);
    // Undo ends with the page, so the encounter that was replaced is kept too, and offered beside the examples.
    if (replaced) stored("local", "previous", replaced);
    const text = reply.answer === "catalog" && stored("local", "previous");
    if (text) reply.examples.push({ title: "The one that you had before", text });
    return reply;
  });
}

/** @type {typeof import("../../web/js/transport.js").importFile} */
export async function importFile(file, request) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  /** @type {Promise<unknown> | undefined} */
  let keeping;
  const answered = await answer(!request.preview, () => {
    const { picture, ...reply } = table.import(bytes, request, `map-${Date.now().toString(36)}`);
    const name = reply.board?.encounter.map.image;
    if (picture && name) {
      keeping = keepPicture(name, new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (picture)])).then(
        () => (troubles.picture = null),
        (error) => (troubles.picture = `This browser will not keep the map's picture, so download it. ${error}`),
      );
    }
    return reply;
  });
  // A reload would lose a picture that is still being written, so the import is not done until that is.
  await keeping;
  return answered;
}

/** @type {typeof import("../../web/js/transport.js").picture} */
export const picture = keptPicture;

/** @type {typeof import("../../web/js/transport.js").status} */
export async function status() {
  await started;
  followStorage();
  const trouble = troubles.unreadable ?? troubles.unsaved ?? troubles.picture;
  return { stamp: `${RUN}.${revision}`, file: "this browser's storage", trouble };
}
