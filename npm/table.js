import { Engine } from "./engine.js";

/** @typedef {import("./request.js").Request} Request */
/** @typedef {import("./response.js").Response} Response */
/**
 * The response to a request whose `ask` is `Kind`. Most changes are answered with the board.
 * @template {Request["ask"]} Kind
 * @typedef {Extract<Response, { answer: Kind extends Response["answer"] ? Kind : "board" }>} Answer
 */

/** Bad input. A ruling of "no" is an answer, and never one of these. */
export class ArmspanError extends Error {
  /** @param {Extract<Response, { answer: "error" }>} response */
  constructor({ error, faults, id }) {
    super(error);
    this.name = "ArmspanError";
    /** Everything that was wrong, one by one. */
    this.faults = faults;
    /** That of the request, if it had one. */
    this.id = id;
  }
}

/** @param {string} json */
function received(json) {
  const response = JSON.parse(json);
  if (response.answer === "error") throw new ArmspanError(response);
  return response;
}

/** An encounter with its undo history. */
export class Table {
  #engine;

  /**
   * @param {string} [text] an encounter file; without it, an empty field
   * @throws {ArmspanError}
   */
  constructor(text = "") {
    try {
      this.#engine = new Engine(String(text));
    } catch (thrown) {
      throw typeof thrown === "string" ? new ArmspanError(JSON.parse(thrown)) : thrown;
    }
  }

  /**
   * Makes a change, and says only what it did.
   * @overload
   * @param {Request & { ask: Exclude<Request["ask"], Response["answer"]>, change: { brief: true } }} request
   * @returns {Extract<Response, { answer: "brief" }>}
   */
  /**
   * Answers a question or makes a change.
   * @template {Request["ask"]} Kind
   * @overload
   * @param {Request & { ask: Kind }} request
   * @returns {Answer<Kind>}
   */
  /**
   * @param {Request} request
   * @throws {ArmspanError}
   */
  ask(request) {
    return received(this.#engine.ask(JSON.stringify(request) ?? ""));
  }

  /**
   * Like the `import` request, for bytes: a workbook, text in another encoding, or a map with its picture.
   * @param {Uint8Array} file
   * @param {Omit<Extract<Request, { ask: "import" }>, "ask" | "text">} [request]
   * @param {string} [pictureStem] the picture's name in the encounter, without its extension
   * @returns {Answer<"import"> & { picture?: Uint8Array }}
   * @throws {ArmspanError}
   */
  import(file, request = {}, pictureStem = "map") {
    const answer = received(this.#engine.import(file, JSON.stringify({ ...request, ask: "import" }), pictureStem));
    return { ...answer, picture: this.#engine.take_picture() };
  }

  /** Gives back the table's memory now, without waiting for the garbage collector. */
  free() {
    this.#engine.free();
  }
}
