// The transport that needs no server. Workers answer the requests, and to cancel one is to end its worker.

import { runWorker } from "./worker.js";

/** @import { Limits, Progress, Reply, Transport } from "./types.js" */
/** @import { Job, Message } from "./worker.js" */

const MOST_WORKERS = 4;
/** Milliseconds between two reports of progress. */
const BEAT = 100;
/** The library keeps to the time wherever it can count. A worker that is so many milliseconds past it is ended. */
const SPARE_TIME = 500;

/**
 * Settles as the work does, unless the signal comes first.
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/**
 * @param {Worker} worker
 * @param {Job} job
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<{reply: Reply, file: Blob, isSpent: boolean}>}
 */
function runJob(worker, job, signal, onProgress) {
  let watchdog = 0;
  const work = new Promise((resolve, reject) => {
    const late = { reply: { unknown: "the time limit was reached" }, file: new Blob(), isSpent: true };
    watchdog = setTimeout(() => resolve(late), 1000 * job.limits.seconds + SPARE_TIME);
    worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) =>
      "progress" in data ? onProgress(data.progress) : resolve(data);
    worker.onerror = () => reject(new Error("The browser does not let the solver run here."));
    worker.postMessage(job, job.inputs);
  });
  return unlessAborted(work, signal).finally(() => clearTimeout(watchdog));
}

/**
 * @param {() => Promise<ArrayBuffer>} loadModule It is called at the first request, and again only if it fails.
 * @param {Limits} limits
 * @param {() => Promise<Blob>} [loadPacked] The module as a figure carries it.
 * @returns {Transport}
 */
export function workerTransport(loadModule, limits, loadPacked) {
  const script = URL.createObjectURL(new Blob([`(${runWorker})()`], { type: "text/javascript" }));
  /** @type {Worker[]} */
  const idle = [];
  let busy = 0;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiled;

  async function compile() {
    try {
      return await WebAssembly.compile(await loadModule());
    } catch (error) {
      compiled = undefined;
      throw error;
    }
  }

  /**
   * @param {string} route
   * @param {Blob | string} body
   * @returns {Promise<Job>}
   */
  async function prepare(route, body) {
    compiled ??= compile();
    const module = await compiled;
    const parts = route === "figure" && loadPacked ? [route, body, await loadPacked()] : [route, body];
    return { module, limits, inputs: await Promise.all(parts.map((part) => new Response(part).arrayBuffer())) };
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   * @param {(progress: Progress) => void} onProgress
   */
  async function inWorker(job, signal, onProgress) {
    const worker = idle.pop() ?? new Worker(script);
    let isSpent = true;
    busy += 1;
    try {
      const done = await runJob(worker, job, signal, onProgress);
      isSpent = done.isSpent;
      return done;
    } finally {
      busy -= 1;
      if (isSpent) worker.terminate();
      else idle.push(worker);
    }
  }

  return async (route, body, signal, onProgress) => {
    /** @type {Progress} */
    let latest = { loading: true };
    const beat = setInterval(() => onProgress(latest), BEAT);
    try {
      const job = await unlessAborted(prepare(route, body), signal);
      latest = { waiting: true };
      while (busy >= MOST_WORKERS) await unlessAborted(new Promise((resume) => setTimeout(resume, BEAT / 2)), signal);
      latest = {};
      return await inWorker(job, signal, (progress) => {
        latest = progress;
      });
    } finally {
      clearInterval(beat);
    }
  };
}
