// One encounter in this tab, kept in step with the storage.

import { Table } from "../../npm/table.js";
import { dropsWork } from "./policy.js";
import { withRecords } from "./records.js";
import { refusal } from "./refusal.js";

/** @typedef {import("./records.js").Records} Records */

const RETRY_MS = 3000;

export class SavedTable {
  /** @type {Map<string, ArrayBuffer>} those that this tab has seen, which outlast the storage */
  pictures = new Map();
  /** @type {string | undefined} the first release's text that this is a copy of, if that is not yet noted */
  adopts;
  /** @type {"listed" | "deleted" | "missing"} */
  place = "listed";
  /** @type {string | null} why the stored text is not on the table; it is not written over while this is so */
  fault = null;
  #failure = "";
  #tried = 0;
  #entry;
  /** @type {number | undefined} the time of the stored version that the table was last the same as */
  #seen;
  /** @type {{ board: Answer<"board">, text: string } | undefined} the text, and the board that it was made for */
  #written;

  /**
   * @param {import("./records.js").Entry} entry
   * @param {string} text
   */
  constructor(entry, text) {
    this.table = new Table(text);
    this.board = this.table.ask({ ask: "board" });
    this.id = entry.id;
    this.#entry = { ...entry, versions: [] };
    this.#seen = entry.versions.at(0)?.time;
    /** Whether the table has work that the storage lacks. */
    this.unsaved = this.#seen === undefined;
  }

  get name() {
    return this.board.encounter.name ?? this.#entry.name;
  }

  get text() {
    if (this.#written?.board !== this.board)
      this.#written = { board: this.board, text: this.table.ask({ ask: "text" }).text };
    return this.#written.text;
  }

  /** Whether it would be lost if this tab were closed. */
  get isOnlyHere() {
    return this.unsaved || this.place === "missing";
  }

  get trouble() {
    if (this.fault) return `This encounter is left alone, because what is stored cannot be loaded. ${this.fault}`;
    if (this.unsaved) return `This encounter is not saved, so download it before you close the page. ${this.#failure}`;
    if (this.place === "deleted") return "This encounter was deleted in another tab. The next change saves it again.";
    if (this.place === "missing")
      return "This encounter is no longer in the browser's storage, which may have been cleared. The next change saves it again.";
    return null;
  }

  /**
   * Takes in what another tab has stored, unless that would replace work that only this tab has.
   * @param {Records} records
   */
  async #follow(records) {
    const entry = await records.entry(this.id);
    this.place = !entry ? "missing" : (await records.isListed(this.id)) ? "listed" : "deleted";
    this.fault = null;
    if (!entry || this.unsaved || entry.versions[0].time === this.#seen) return;
    const text = await records.text(entry);
    try {
      if (text !== this.text) this.board = this.table.ask({ ask: "open", text });
      this.#seen = entry.versions[0].time;
    } catch (error) {
      this.fault = refusal(error).error;
    }
  }

  /** @param {Records} records */
  async #write(records) {
    const entry = (await records.entry(this.id)) ?? this.#entry;
    const last = entry.versions.at(0);
    const isOvertaken = last && last.time !== this.#seen;
    if (isOvertaken && dropsWork(await records.text(entry), this.text)) last.kind = "replaced";
    const { image } = this.board.encounter.map;
    const picture = image && this.pictures.get(image);
    if (picture) await records.addPicture(this.id, image, picture);
    if (this.adopts !== undefined) records.noteAdopted(this.id, this.adopts);
    return records.add(entry, this.text);
  }

  /**
   * Stores any unsaved work. A failure is trouble, and is tried again.
   * @param {(records: Records) => Promise<unknown>} [first] it is done in the same transaction
   */
  async save(first) {
    try {
      const time = await withRecords("readwrite", async (records) => {
        await first?.(records);
        return this.unsaved && this.#write(records);
      });
      if (time) this.#noteSaved(time);
    } catch (error) {
      this.#failure =
        error instanceof Error && error.name === "QuotaExceededError"
          ? "The browser's storage is full. To make room, delete other encounters and erase them."
          : `The browser will not store it: ${refusal(error).error}`;
    }
    this.#tried = performance.now();
  }

  /** @param {number} time that of the version that holds the table */
  #noteSaved(time) {
    this.#seen = time;
    this.unsaved = false;
    this.place = "listed";
    this.fault = null;
  }

  /** Stores the encounter even if it has not changed, when the storage has lost it. */
  saveAgain() {
    return this.save(async (records) => {
      await this.#follow(records);
      this.unsaved ||= this.place !== "listed" && !this.fault;
    });
  }

  async refresh() {
    if (!this.unsaved)
      await withRecords("readonly", (records) => this.#follow(records)).catch(() => (this.place = "missing"));
    else if (performance.now() - this.#tried > RETRY_MS) await this.save();
  }

  /**
   * Reads, changes and stores, with no other tab in between. With no storage, the change is made all the same.
   * @param {(table: Table) => Reply} act
   */
  async change(act) {
    /** @type {Reply | undefined} */
    let reply;
    await this.save(async (records) => {
      await this.#follow(records);
      reply = this.#apply(act);
    });
    return reply ?? this.#apply(act);
  }

  /** @param {(table: Table) => Reply} act */
  #apply(act) {
    try {
      if (this.fault) throw new Error("nothing was changed, because what is stored cannot be loaded");
      const reply = act(this.table);
      const board = this.#boardAfter(reply);
      if (board) {
        this.board = board;
        this.unsaved = true;
      }
      return reply;
    } catch (error) {
      return refusal(error);
    }
  }

  /**
   * There is none if nothing was changed.
   * @param {Reply} reply
   * @returns {Answer<"board"> | undefined}
   */
  #boardAfter(reply) {
    if (reply.answer === "board") return reply;
    if (reply.answer === "import") return reply.board ? { ...reply.board, answer: "board" } : undefined;
    if ("revision" in reply && reply.revision !== this.board.revision) return this.table.ask({ ask: "board" });
  }

  /**
   * Puts a version on the table and in the storage. What it takes the place of is kept.
   * @param {number} time
   */
  async restore(time) {
    if (this.unsaved) await this.save();
    if (this.unsaved) throw new Error("this encounter has changes that are not saved, and they would be lost");
    await withRecords("readwrite", async (records) => {
      const entry = (await records.entry(this.id)) ?? this.#entry;
      const text = await records.text(entry, time);
      new Table(text).free();
      for (const version of entry.versions)
        if (version === entry.versions[0] || version.time === time) version.kind = "kept";
      records.add(entry, text);
    });
    await this.refresh();
  }

  /** The picture that the encounter names, if it has it. */
  async picture() {
    const name = this.board.encounter.map.image;
    if (!name) return;
    const bytes =
      this.pictures.get(name) ??
      (await withRecords("readonly", (records) => records.picture(this.id, name)).catch(() => {}));
    if (bytes) this.pictures.set(name, bytes);
    return bytes ?? undefined;
  }

  /**
   * Gives the encounter the picture that it names. One that is there already is never written over.
   * @param {ArrayBuffer} bytes
   */
  async supplyPicture(bytes) {
    const name = this.board.encounter.map.image;
    const known = await this.picture();
    if (!name) throw new Error("the encounter has no picture");
    if (known && indexedDB.cmp(known, bytes) !== 0) throw new Error("the encounter has another picture of that name");
    this.pictures.set(name, bytes);
    return this.change(() => this.board);
  }
}
