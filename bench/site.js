// Times the static site's solver in each browser, beside the `bouton` binary on one thread. See README.md.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { BROWSERS } from "../web/tests/browsers.js";
import { host } from "../web/tests/host.js";

const playwright = createRequire(new URL("../web/", import.meta.url))("@playwright/test");

/** One for each kind of engine: the route of the page, and the position. */
const JOBS = [
  ["solve", "domineering 8x8"],
  ["solve", "clobber 4x5"],
  ["value", "domineering 4x6"],
  ["solve", "hex x....../......./......./......./......./......./......."],
  ["solve", "connect 4 5x6"],
];
const TARGET = 3;
const TICKS_A_SECOND = 100;

const options = {
  bouton: { type: "string", default: "target/release/bouton" },
  runs: { type: "string", default: "3" },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [site, ...filters] = positionals;
if (!site) {
  console.error("usage: node bench/site.js FOLDER [WORD...] [--bouton PATH] [--runs N]");
  process.exit(2);
}

/** The fields of /proc/PID/stat from the third on, or none if the process has just ended. */
function status(id) {
  try {
    return readFileSync(`/proc/${id}/stat`, "utf8").split(") ").at(-1).split(" ").map(Number);
  } catch {
    return [];
  }
}

/** The CPU seconds so far of all the processes that this one has started, at any depth. */
function secondsOfChildren() {
  const all = readdirSync("/proc").flatMap((id) => (/^\d+$/.test(id) ? [{ id: Number(id), fields: status(id) }] : []));
  const below = (parent) => {
    const [endedUser = 0, endedSystem = 0] = parent.fields.slice(13, 15);
    const children = all.filter(({ fields }) => fields[1] === parent.id);
    return children.reduce(
      (sum, child) => sum + child.fields[11] + child.fields[12] + below(child),
      endedUser + endedSystem,
    );
  };
  return below(all.find(({ id }) => id === process.pid)) / TICKS_A_SECOND;
}

/** The median of the CPU seconds that the work takes, and what it last gave. */
async function measure(work) {
  const times = [];
  let result;
  for (let run = 0; run < Number(values.runs); run++) {
    const before = secondsOfChildren();
    result = await work();
    times.push(secondsOfChildren() - before);
  }
  return { seconds: times.toSorted((a, b) => a - b)[times.length >> 1], result };
}

/** What must be the same everywhere. */
const gist = ({ value, outcome, left }) => value ?? outcome ?? left.winner;

function inBinary([route, position]) {
  const request = { input: JSON.stringify({ position }), maxBuffer: 2 ** 30 };
  const output = execFileSync(values.bouton, ["serve", "--answer", route], request);
  const start = output.indexOf('{"result"');
  if (start < 0) throw new Error(`${position} has no answer`);
  return JSON.parse(output.subarray(start, output.indexOf("\n", start))).result;
}

async function inPage([route, position]) {
  const { ask } = await import(new URL("server.js", location.href));
  return await ask(route, { position }, new AbortController().signal);
}

const jobs = JOBS.filter((job) => filters.length === 0 || filters.some((word) => job.join(" ").includes(word)));
const native = [];
for (const job of jobs) native.push(await measure(() => inBinary(job)));
const rows = jobs.map(([route, position], index) => [`${route} \`${position}\``, native[index].seconds.toFixed(2)]);
const head = ["job", "native"];
const { address, stop } = await host(site);
for (const [name, launch] of Object.entries(BROWSERS).filter(([, { executablePath }]) => executablePath)) {
  const browser = await playwright[name].launch(launch);
  const page = await browser.newPage();
  await page.goto(`${address}#position=nim+1`);
  await page.waitForSelector(".value", { timeout: 0 });
  // A browser that has just started is still busy with itself.
  for (let busy = 1, waited = 0; busy > 0.03 && waited < 60; waited++) {
    const before = secondsOfChildren();
    await page.waitForTimeout(1000);
    busy = secondsOfChildren() - before;
  }
  head.push(name, "ratio");
  for (const [index, job] of jobs.entries()) {
    const { seconds, result } = await measure(() => page.evaluate(inPage, job));
    if (gist(result) !== gist(native[index].result)) throw new Error(`${name} disagrees on ${job[1]}`);
    rows[index].push(seconds.toFixed(2), (seconds / native[index].seconds).toFixed(1));
  }
  await browser.close();
}
stop();
for (const cells of [head, head.map((_, column) => (column > 0 ? "--:" : "---")), ...rows]) {
  console.log(`| ${cells.join(" | ")} |`);
}
const megabytes = (statSync(join(site, "bouton.wasm")).size / 1e6).toFixed(2);
console.log(`\nThe module has ${megabytes} MB. The targets are under 6 MB, and ratios of at most ${TARGET}.`);
