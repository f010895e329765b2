// Asking Bouton. A transport carries each request to it: to `bouton serve`, or to a worker in this browser.

/** @import { Mistake, Progress, Results, Source, Transport } from "./types.js" */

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
 * The result of a request, and the file that goes with it. Any other reply is thrown.
 * @template {keyof Results} Route
 * @param {Transport} transport
 * @param {Route} route
 * @param {object | Blob} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<{result: Results[Route], file: Blob}>}
 */
export async function askOver(transport, route, request, signal, onProgress = () => {}) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  const { reply, file } = await transport(route, body, signal, onProgress).finally(() => signal.throwIfAborted());
  if (reply.error) throw new Refused(reply.error, reply.field);
  if (reply.unknown) throw new Unknown(reply.unknown, reply.late === true);
  return { result: /** @type {Results[Route]} */ (reply.result), file };
}

/**
 * The turns of a game, each solved and checked as it arises.
 * @param {<Route extends keyof Results>(route: Route, request: object, signal: AbortSignal) => Promise<Results[Route]>} ask
 * @param {object} game The fields of a request that state it.
 * @returns {Source}
 */
export function solvingSource(ask, game) {
  return {
    look: (line, signal) => ask("look", { ...game, line }, signal),
    judge: (line, signal) => ask("judge", { ...game, line, patience: LABEL_PATIENCE }, signal),
  };
}
