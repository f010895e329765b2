// The playable figure that carries the solver, for a game whose table would be too large.

import { askOver, solvingSource } from "./asking.js";
import { html, setback } from "./dom.js";
import { frameOf, showFigure } from "./figure.js";
import { workerTransport } from "./workers.js";

/** Those of `bouton serve`. */
const CARRIED_LIMITS = { seconds: 120, memory: 2 ** 30 };

/** @param {string} packed The module, through gzip and base 64. */
function unpack(packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {HTMLElement} host
 * @param {{position: string, game: object, style: string}} heading
 * @param {string} packed
 */
export function mountCarried(host, { position, game, style }, packed) {
  const frame = frameOf(host, style);
  const transport = workerTransport(() => unpack(packed), CARRIED_LIMITS);
  const source = solvingSource(async (...request) => (await askOver(transport, ...request)).result, game);
  const { signal } = new AbortController();
  const title = html("code", "quiet", position);
  const credit = "Bouton is built into this figure. It solves each position as it arises, and checks the proof.";
  async function start() {
    frame.replaceChildren(title, html("p", { class: "quiet", role: "status" }, "Solving…"));
    try {
      const { mover, misere = false } = await source.look([], signal);
      const { winner } = await source.judge([], signal);
      showFigure(frame, source, { position, misere, mover, winner }, credit);
    } catch (error) {
      frame.replaceChildren(title, setback(error, start));
    }
  }
  start();
}
