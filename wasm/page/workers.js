// The workers that answer questions, so that a slow one holds up neither the page nor the next question.

import { engineBytes } from "./engine-bytes.js";
import { refusal } from "./refusal.js";

/** After this long, a question is ended if nobody waits for it, and the next may have another worker. */
const SLOW_MS = 200;
const MOST_WORKERS = 4;

/**
 * @typedef {object} Job
 * @property {string} text the encounter
 * @property {Question} question
 * @property {AbortSignal} [signal]
 * @property {(reply: Reply) => void} settle
 */

/** @type {Job[]} */
const queue = [];
/** @type {Set<Answerer>} */
const answerers = new Set();
const source = document.getElementById("worker")?.textContent ?? "";
const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

class Answerer {
  /** @type {Job | undefined} */
  job;
  isSlow = false;
  #worker = new Worker(address);
  /** @type {string | undefined} the encounter that the worker has */
  #text;
  #timer = 0;

  constructor() {
    answerers.add(this);
    this.#worker.onmessage = ({ data }) => (data === null ? this.#startClock() : this.#finish(JSON.parse(data)));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end();
      this.#finish(refusal(`the question could not be answered: ${event.message ?? "its worker did not start"}`));
    };
  }

  /** @param {Job} job */
  begin(job) {
    /** @type {import("./worker.js").Order} */
    const order = { question: JSON.stringify(job.question) };
    if (this.#text === undefined) order.wasm = engineBytes;
    if (this.#text !== job.text) order.text = job.text;
    this.#text = job.text;
    this.job = job;
    this.#worker.postMessage(order);
  }

  #startClock() {
    this.#timer = window.setTimeout(() => {
      this.isSlow = true;
      dispatch();
    }, SLOW_MS);
  }

  /** @param {Reply} reply */
  #finish(reply) {
    clearTimeout(this.#timer);
    this.job?.settle(reply);
    this.job = undefined;
    this.isSlow = false;
    dispatch();
  }

  end() {
    this.#worker.terminate();
    answerers.delete(this);
  }
}

function freeAnswerer() {
  const all = [...answerers];
  const idle = all.find(({ job }) => !job);
  if (idle) return idle;
  if (all.length < MOST_WORKERS && all.every(({ isSlow }) => isSlow)) return new Answerer();
}

function dispatch() {
  for (const answerer of answerers) if (answerer.isSlow && answerer.job?.signal?.aborted) answerer.end();
  for (; queue.length > 0; queue.shift()) {
    if (queue[0].signal?.aborted) continue;
    const answerer = freeAnswerer();
    if (!answerer) return;
    answerer.begin(queue[0]);
  }
}

/**
 * @param {string} text the encounter
 * @param {Question} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export function askAside(text, question, signal) {
  signal?.throwIfAborted();
  return new Promise((settle) => {
    signal?.addEventListener("abort", () => {
      settle(refusal(signal.reason));
      dispatch();
    });
    queue.push({ text, question, signal, settle });
    dispatch();
  });
}
