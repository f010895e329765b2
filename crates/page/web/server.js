// Asking the server. A reply is lines of JSON: progress, and then the result, which a file may follow.

import { track } from "./task.js";

/** @import { Address } from "./address.js" */
/** @import { Mistake, Progress, Results, Source } from "./types.js" */

/** Milliseconds spent on labelling a turn, after which it goes without. */
const LABEL_PATIENCE = 1000;

/** Bad input, and the field that holds it. */
export class Refused extends Error {
  /**
   * @param {Mistake} mistake
   * @param {string} [field]
   */
  constructor(mistake, field) {
    const sentence = mistake.message.replace(/^[a-z]/, (first) => first.toUpperCase());
    super(`${sentence}.${mistake.help ? ` (${mistake.help})` : ""}`);
    this.sentence = sentence;
    this.mistake = mistake;
    this.field = field;
  }
}

/** A limit was reached. */
export class Unknown extends Error {
  /**
   * @param {string} reason
   * @param {boolean} isLate
   */
  constructor(reason, isLate) {
    super(`Unknown: ${reason}.`);
    this.isLate = isLate;
  }
}

/**
 * @param {Response} response
 * @param {(progress: Progress) => void} onProgress
 */
async function readReply(response, onProgress) {
  if (!response.ok || !response.body) throw new Refused({ message: await response.text() }, "position");
  const reader = response.body.getReader();
  let unread = new Uint8Array();
  /** @type {{result?: unknown, bytes?: number, error?: Mistake, field?: string, unknown?: string, late?: boolean} | undefined} */
  let reply;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const file = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if (reply) {
      file.push(chunk.value);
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
    if (reply) file.push(unread);
  }
  const blob = new Blob(file);
  if (!reply || blob.size !== (reply.bytes ?? 0)) throw new Error("The work ended without an answer.");
  if (reply.error) throw new Refused(reply.error, reply.field);
  if (reply.unknown) throw new Unknown(reply.unknown, reply.late === true);
  return { result: reply.result, file: blob };
}

/**
 * @template {keyof Results} Route
 * @param {Route} route
 * @param {object | Blob} request
 * @param {AbortSignal} signal
 * @returns {Promise<{result: Results[Route], file: Blob}>}
 */
export async function askWithFile(route, request, signal) {
  const task = track();
  const either = AbortSignal.any([signal, task.signal]);
  try {
    const body = request instanceof Blob ? request : JSON.stringify(request);
    const reply = await readReply(await fetch(`/ask/${route}`, { method: "POST", body, signal: either }), task.report);
    either.throwIfAborted();
    return /** @type {{result: Results[Route], file: Blob}} */ (reply);
  } catch (error) {
    either.throwIfAborted();
    throw error instanceof TypeError ? new Error("The server does not answer. Is bouton serve still running?") : error;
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
  return {
    look: (line, signal) => ask("look", { ...address, line }, signal),
    judge: (line, signal) => ask("judge", { ...address, line, patience: LABEL_PATIENCE }, signal),
  };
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
