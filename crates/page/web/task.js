// The bar that shows long work, and cancels it.

import { button, counted, html } from "./dom.js";

/** @import { Progress } from "./types.js" */

/** Work that is done within so many milliseconds shows nothing. */
const QUIET = 500;

/** @type {Set<{control: AbortController, started: number, progress: Progress}>} */
const running = new Set();
const words = html("span");
const meter = html("progress", { "aria-label": "Progress" });

function cancel() {
  for (const { control } of running) control.abort(new Error("Cancelled, so the answer is unknown."));
}

export const taskBar = html("div", { class: "task", hidden: true }, meter, words, button("Cancel", cancel));

/** @param {number} bytes */
export function size(bytes) {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return power === 0 ? counted(bytes, "byte") : `${(bytes / 1024 ** power).toFixed(1)} ${"KMG"[power - 1]}iB`;
}

function refresh() {
  const [oldest] = running;
  taskBar.hidden = !oldest || performance.now() - oldest.started < QUIET;
  if (!oldest) return;
  const { loading, waiting, nodes, memory = 0, checked } = oldest.progress;
  const searching = nodes ? `Searching: ${counted(nodes, "position")}, ${size(memory)}` : "Working";
  const working = checked ? "Checking the proof" : searching;
  const doing = loading ? "Loading the solver" : waiting ? "Waiting for other work" : working;
  words.textContent = `${doing}, ${Math.round((performance.now() - oldest.started) / 1000)} s`;
  if (checked) meter.value = checked;
  else meter.removeAttribute("value");
}

/** Follows one request, from now until `end`. */
export function track() {
  const task = { control: new AbortController(), started: performance.now(), progress: {} };
  running.add(task);
  return {
    signal: task.control.signal,
    /** @param {Progress} progress */
    report(progress) {
      task.progress = progress;
      refresh();
    },
    end() {
      running.delete(task);
      refresh();
    },
  };
}
