// Asking whatever serves the page: `bouton serve` or, on a static site, workers in this browser. Views need only `ask`.

import { askOver, solvingSource } from "./asking.js";
import { track } from "./task.js";
import { workerTransport } from "./workers.js";

export { Refused, Unknown } from "./asking.js";

/** @import { Address } from "./address.js" */
/** @import { Progress, Reply, Results, Source, Transport } from "./types.js" */

/**
 * The server sends lines of JSON: progress, and then the reply, which a file may follow.
 * @param {Response} response
 * @param {(progress: Progress) => void} onProgress
 * @returns {ReturnType<Transport>}
 */
async function readReply(response, onProgress) {
  if (!response.ok || !response.body) {
    return { reply: { error: { message: await response.text() }, field: "position" }, file: new Blob() };
  }
  const reader = response.body.getReader();
  let unread = new Uint8Array();
  /** @type {Reply | undefined} */
  let reply;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const pieces = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if (reply) {
      pieces.push(chunk.value);
      continue;
    }
    const joined = new Uint8Array(unread.length + chunk.value.length);
    joined.set(unread);
    joined.set(chunk.value, unread.length);
    unread = joined;
    for (let end = unread.indexOf(10); end >= 0 && !reply; end = unread.indexOf(10)) {
      const line = JSON.parse(new TextDecoder().decode(unread.subarray(0, end)));
      unread = unread.subarray(end + 1);
      if (line.progress) onProgress(line.progress);
      else reply = line;
    }
    if (reply) pieces.push(unread);
  }
  const file = new Blob(pieces);
  if (!reply || file.size !== (reply.bytes ?? 0)) throw new Error("The work ended without an answer.");
  return { reply, file };
}

/** @type {Transport} */
async function serverTransport(route, body, signal, onProgress) {
  try {
    return await readReply(await fetch(`/ask/${route}`, { method: "POST", body, signal }), onProgress);
  } catch (error) {
    throw error instanceof TypeError ? new Error("The server does not answer. Is bouton serve still running?") : error;
  }
}

/**
 * A file that lies beside the page.
 * @param {string} name
 */
async function load(name) {
  const response = await fetch(name).catch(() => undefined);
  const file = response?.ok && (await response.blob().catch(() => undefined));
  if (!file) throw new Error(`The solver, \`${name}\`, could not be loaded from this site.`);
  return file;
}

/** @param {HTMLMetaElement} tag What `web/build` has written of the solver. */
function siteTransport({ content, dataset }) {
  const limits = { seconds: Number(dataset.seconds), memory: Number(dataset.memory) };
  const loadModule = async () => (await load(content)).arrayBuffer();
  return workerTransport(loadModule, limits, () => load("packed-solver.txt"));
}

const solverTag = document.querySelector("meta[name='solver']");
const transport = solverTag instanceof HTMLMetaElement ? siteTransport(solverTag) : serverTransport;

/**
 * @template {keyof Results} Route
 * @param {Route} route
 * @param {object | Blob} request
 * @param {AbortSignal} signal
 * @returns {Promise<{result: Results[Route], file: Blob}>}
 */
export async function askWithFile(route, request, signal) {
  const task = track();
  try {
    return await askOver(transport, route, request, AbortSignal.any([signal, task.signal]), task.report);
  } finally {
    task.end();
  }
}

/**
 * @template {keyof Results} Route
 * @param {Route} route
 * @param {object | Blob} request
 * @param {AbortSignal} signal
 */
export async function ask(route, request, signal) {
  return (await askWithFile(route, request, signal)).result;
}

/**
 * @param {Address} address
 * @returns {Source}
 */
export function serverSource(address) {
  return solvingSource(ask, address);
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/**
 * A file name for a position.
 * @param {Address} address
 */
export function fileName({ position = "arena" }) {
  return (
    position
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 40) ?? "game"
  );
}
