// What a worker does: it runs the WebAssembly module of `web/module`, on one request at a time.

/** @import { Limits, Progress, Reply } from "./types.js" */
/** @typedef {{module: WebAssembly.Module, limits: Limits, inputs: ArrayBuffer[]}} Job */

/**
 * A worker is spent if it has failed, or holds much memory, which WebAssembly never gives back.
 * @typedef {{progress: Progress} | {reply: Reply, file: Blob, isSpent: boolean}} Message
 */

/** Its text is the worker's whole script, so that a figure needs no second file. It can use nothing outside itself. */
export function runWorker() {
  const PAGE = 2 ** 16;
  /** As `web/build` links the module. */
  const FIRST_MEMORY = 24 * 2 ** 20;
  /** The library keeps to the limit wherever it can count. This far past it, the memory stops growing. */
  const SPARE_MEMORY = 256 * 2 ** 20;
  const MOST_KEPT = 128 * 2 ** 20;

  /** @type {WebAssembly.Memory} */
  let memory;
  /** @type {{input: (length: number) => number, answer: (seconds: number, memory: number) => void} | undefined} */
  let solver;
  let panic = "";

  /** @param {Message} message */
  const send = (message) => postMessage(message);
  /** @type {(start: number, length: number) => Uint8Array<ArrayBuffer>} Numbers over 2^31 come as negative ones. */
  const bytes = (start, length) => new Uint8Array(memory.buffer, start >>> 0, length >>> 0);
  /** @type {(start: number, length: number) => string} */
  const text = (start, length) => new TextDecoder().decode(bytes(start, length).slice());

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    now: () => performance.now(),
    progress: (nodes, checked) => send({ progress: { nodes, checked, memory: memory.buffer.byteLength } }),
    reply(json, jsonLength, file, fileLength) {
      const reply = JSON.parse(text(json, jsonLength));
      const isSpent = memory.buffer.byteLength > MOST_KEPT;
      send({ reply, file: new Blob([bytes(file, fileLength).slice()]), isSpent });
    },
    panicked(start, length) {
      panic = text(start, length);
    },
  };

  /** @param {Job} job */
  async function start({ module, limits }) {
    const maximum = Math.ceil((limits.memory + SPARE_MEMORY) / PAGE);
    memory = new WebAssembly.Memory({ initial: FIRST_MEMORY / PAGE, maximum });
    const { exports } = await WebAssembly.instantiate(module, { env: { ...host, memory } });
    return /** @type {NonNullable<typeof solver>} */ (exports);
  }

  /**
   * Rust stops with no panic when it is refused memory.
   * @param {unknown} error
   * @returns {Reply}
   */
  function failure(error) {
    const said = panic || String(error);
    if (/call stack|too much recursion/i.test(said)) {
      return { unknown: "a line of play is too long for the stack that this browser allows" };
    }
    if (panic ? panic.includes("capacity overflow") : /unreachable|allocat|out of memory/i.test(said)) {
      return { unknown: "the memory limit was reached" };
    }
    return { error: { message: `the solver failed, which is a fault of Bouton's: ${said}` } };
  }

  addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data: job }) => {
    try {
      solver ??= await start(job);
      for (const input of job.inputs) {
        bytes(solver.input(input.byteLength), input.byteLength).set(new Uint8Array(input));
      }
      solver.answer(job.limits.seconds, job.limits.memory);
    } catch (error) {
      send({ reply: failure(error), file: new Blob(), isSpent: true });
    }
  });
}
