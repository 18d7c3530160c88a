// What the browser stores: each encounter's versions, the newest of which is the encounter, and its pictures.

import { done, transact } from "../../web/js/database.js";
import { nextVersion, surplusTimes } from "./policy.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} name what it goes by if its text has no name
 * @property {Version[]} versions the newest first
 */

/** What users have stored is under this name, so it cannot change. */
const DATABASE = "armspan.shelf";
/** An entry is deleted if `listed` lacks its id. Deleting so takes no room, and works when the storage is full. */
const STORES = ["entries", "listed", "texts", "pictures", "adopted"];

/** @param {string} id */
const allOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @param {string} name */
export function newEntry(name) {
  return /** @type {Entry} */ ({
    id: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36),
    name,
    versions: [],
  });
}

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(records: Records) => Promise<Result>} work
 */
export function withRecords(mode, work) {
  return transact(DATABASE, STORES, mode, (transaction) => work(new Records(transaction)));
}

export class Records {
  #store;

  /** @param {IDBTransaction} transaction */
  constructor(transaction) {
    this.#store = (/** @type {string} */ name) => transaction.objectStore(name);
  }

  /**
   * @param {string} id
   * @returns {Promise<Entry | undefined>}
   */
  entry(id) {
    return done(this.#store("entries").get(id));
  }

  /** The newest first. */
  async entries(listed = true) {
    const ids = new Set(await done(this.#store("listed").getAllKeys()));
    const all = /** @type {Entry[]} */ (await done(this.#store("entries").getAll()));
    return all.filter(({ id }) => ids.has(id) === listed).sort((a, b) => b.versions[0].time - a.versions[0].time);
  }

  /** @param {string} id */
  async isListed(id) {
    return (await done(this.#store("listed").count(id))) > 0;
  }

  /**
   * @param {string} id
   * @param {boolean} listed
   */
  setListed(id, listed) {
    if (listed) this.#store("listed").put(true, id);
    else this.#store("listed").delete(id);
  }

  /**
   * @param {Entry} entry
   * @returns {Promise<string>}
   */
  async text({ id, versions }, time = versions[0].time) {
    const text = await done(this.#store("texts").get([id, time]));
    if (text === undefined) throw new Error("that version is no longer kept");
    return text;
  }

  /**
   * The listed encounter that has this very text.
   * @param {string} text
   */
  async twinOf(text) {
    for (const entry of await this.entries()) if ((await this.text(entry)) === text) return entry.id;
  }

  /** @param {Entry} entry */
  put(entry) {
    this.#store("entries").put(entry, entry.id);
  }

  /**
   * Makes `text` the newest version, and gives its time.
   * @param {Entry} entry
   * @param {string} text
   */
  add(entry, text) {
    const added = nextVersion(entry.versions);
    const versions = [added, ...entry.versions];
    const surplus = surplusTimes(versions);
    for (const time of surplus) this.#store("texts").delete([entry.id, time]);
    this.#store("texts").put(text, [entry.id, added.time]);
    this.put({ ...entry, versions: versions.filter(({ time }) => !surplus.includes(time)) });
    this.setListed(entry.id, true);
    return added.time;
  }

  /**
   * @param {string} id
   * @param {string} name
   * @returns {Promise<ArrayBuffer | undefined>}
   */
  picture(id, name) {
    return done(this.#store("pictures").get([id, name]));
  }

  /**
   * It replaces none.
   * @param {string} id
   * @param {string} name
   * @param {ArrayBuffer} bytes
   */
  async addPicture(id, name, bytes) {
    const pictures = this.#store("pictures");
    if (!(await done(pictures.count([id, name])))) pictures.put(bytes, [id, name]);
  }

  /** @param {string} id */
  erase(id) {
    this.#store("entries").delete(id);
    for (const store of ["texts", "pictures"]) this.#store(store).delete(allOf(id));
  }

  /**
   * Whether a text of the first release has been copied here.
   * @param {string} text
   */
  async hasAdopted(text) {
    return (await done(this.#store("adopted").getAll())).includes(text);
  }

  /**
   * @param {string} id
   * @param {string} text
   */
  noteAdopted(id, text) {
    this.#store("adopted").put(text, id);
  }
}
