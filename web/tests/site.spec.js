// What only the static site has: the solver in the browser, its limits, and figures that carry it.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { host } from "./host.js";
import { BOUTON, downloaded, expect, playOut, SITE, serve, test } from "./support.js";

const SMALL = 200_000;

/** The result of each request, or the message of its failure. */
function askAll(page, route, requests) {
  const inPage = async ([route, requests]) => {
    const { ask } = await import(new URL("server.js", location.href));
    const { signal } = new AbortController();
    return await Promise.all(requests.map((request) => ask(route, request, signal).catch(({ message }) => message)));
  };
  return page.evaluate(inPage, [route, requests]);
}

async function withLimits(page, limits, work) {
  const site = await host(SITE, limits);
  try {
    await page.goto(`${site.address}#view=check`);
    await work(site);
  } finally {
    site.stop();
  }
}

test("the site asks for its own files alone", async ({ page, open, server }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await open();
  await page.getByRole("link", { name: /^Nim/ }).click();
  await expect(page.locator(".proof")).toContainText("The checker accepted the proof");
  expect(requests).toContain(`${server}bouton.wasm`);
  expect(requests.filter((url) => !url.startsWith(server) && !url.startsWith("blob:"))).toEqual([]);
});

test("each engine finds in the browser what it finds in the server", async ({ page, open }) => {
  const requests = [
    ...["domineering 5x5", "clobber 3x3", "hex 3x3", "bridgit 3", "tic-tac-toe", "hexapawn 3x3", "dodgem 2x2"],
    ...["kayles 90 40", "nim 99999999999999999999 4294967296", "wythoff 4294967297 9", "snort a-b,b-c,c-d,d-a"],
    ...["amazons x../..o", "hackenbush 0-1:red,1-2,0-3:blue", "{4294967296|1/8} + *3", "dominering 1x1"],
  ].map((position) => ({ position }));
  requests.push({ arena: "left hub -> a, b\nright a -> hub\nright b -> hub", win: "inf(a) & inf(b)" });
  requests.push({ arena: "parity 2;\n0 2 0 1;\n1 1 1 0,1;\n" });
  const verdicts = async () =>
    (await askAll(page, "solve", requests)).map((answer) =>
      answer.proof ? [answer.left.winner, answer.right.winner, answer.proof.checked, answer.proof.lemmas] : answer,
    );
  await open({ view: "check" });
  const here = await verdicts();
  expect(here.filter((verdict) => !Array.isArray(verdict))).toEqual([expect.stringMatching(/^Unknown ruleset/)]);
  const served = await serve();
  try {
    await page.goto(`${served.address}#view=check`);
    expect(here).toEqual(await verdicts());
  } finally {
    served.stop();
  }
});

test("the checker reports on each golden proof as it does in the server", async ({ page, open }) => {
  const folder = new URL("../../crates/check/tests/golden/format-1/", import.meta.url);
  const proofs = readdirSync(folder).map((name) => readFileSync(new URL(name, folder)).toString("base64"));
  const inPage = async (proofs) => {
    const { ask } = await import(new URL("server.js", location.href));
    const files = proofs.map((proof) => new Blob([Uint8Array.from(atob(proof), (letter) => letter.charCodeAt(0))]));
    const reports = [];
    for (const file of files) reports.push(await ask("check", file, new AbortController().signal).catch(String));
    return reports;
  };
  const inServer = (proof) => {
    const input = Buffer.from(proof, "base64");
    const lines = String(execFileSync(BOUTON, ["serve", "--answer", "check"], { input }))
      .trim()
      .split("\n");
    return JSON.parse(lines.at(-1)).result;
  };
  await open({ view: "check" });
  const reports = await page.evaluate(inPage, proofs);
  expect(reports.filter(({ digest }) => digest).length).toBeGreaterThan(50);
  const isTooWide = (report) => /No verdict.*32 bits/.test(report);
  expect(reports.filter(isTooWide).length).toBeLessThan(proofs.length / 10);
  expect(reports).toEqual(proofs.map((proof, index) => (isTooWide(reports[index]) ? reports[index] : inServer(proof))));
});

test("a limit gives unknown, and the next request is answered", async ({ page }) => {
  const NIM = { position: "nim 1 1" };
  const [late, full] = ["time", "memory"].map((limit) => `Unknown: the ${limit} limit was reached.`);
  for (const [limits, position, failure] of [
    [{ seconds: 1 }, "clobber 8x9", late],
    [{ memory: 2 ** 20 }, "clobber 8x9", full],
  ]) {
    await withLimits(page, limits, async () => {
      expect(await askAll(page, "solve", [{ position }])).toEqual([failure]);
      expect(await askAll(page, "winning", [NIM])).toEqual([[]]);
    });
  }
});

test("what no meter counts gives unknown too: the browser's memory, and its stack", async ({ page }) => {
  await withLimits(page, { memory: 2 ** 20 }, async () => {
    const message = await page.evaluate(async () => {
      const { ask } = await import(new URL("server.js", location.href));
      const proof = new Blob([new Uint8Array(2 ** 28)]);
      return await ask("show", proof, new AbortController().signal).catch(({ message }) => message);
    });
    expect(message).toBe("Unknown: the memory limit was reached.");
  });
  await withLimits(page, {}, async () => {
    const [deep] = await askAll(page, "solve", [{ position: "subtraction 1,2 90000 + nim 1", misere: true }]);
    expect(deep).toMatch(/^Unknown: a line of play is too long for the stack/);
    expect(await askAll(page, "winning", [{ position: "nim 1 1" }])).toEqual([[]]);
  });
});

test("a solver that does not arrive is named, and asked for again", async ({ context }) => {
  // The browser logs the missing file, so this page's console is not watched.
  const page = await context.newPage();
  await withLimits(page, {}, async ({ address, files }) => {
    const module = files.get("bouton.wasm");
    files.delete("bouton.wasm");
    await page.goto(`${address}#position=nim+1+1`);
    await expect(page.locator(".setback")).toContainText("bouton.wasm, could not be loaded");
    files.set("bouton.wasm", module);
    await page.getByRole("button", { name: "Try again" }).click();
    await expect(page.locator(".status h2")).toHaveText("Whoever starts loses.");
  });
});

async function openFigure(page, path) {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  return () => requests.filter((url) => !/^(blob|data):/.test(url) && url !== pathToFileURL(path).href);
}

test("the command line puts the solver in a large figure, with its rules, and leaves a small one small", async ({
  page,
}) => {
  const [path, rules] = ["figure.html", "mine.rules"].map((name) => test.info().outputPath(name));
  const write = (position) =>
    execFileSync(BOUTON, ["strategy", position, "--site", SITE, "--output", path], { stdio: "pipe" });
  write("domineering 3x4");
  expect(statSync(path).size).toBeLessThan(SMALL);
  writeFileSync(rules, "left . -> x\n");
  expect(String(write(`@${rules} 1x1 + nim 2000000 2000000`))).toContain("the figure carries the solver");
  await openFigure(page, path);
  await expect(page.locator(".claim")).toHaveText("If Left starts, Left wins.");
  write("bridgit 3");
  const others = await openFigure(page, path);
  await playOut(page);
  await expect(page.locator(".status h2")).toHaveText("Left wins, as announced.");
  expect(others()).toEqual([]);
});

test("the site hands over a small figure, and an arena with the solver", async ({ page, open }) => {
  const figure = () => downloaded(page, "Download as a playable figure");
  await open({ position: "domineering 2x3", view: "strategy" });
  expect((await figure()).length).toBeLessThan(SMALL);
  await open({ arena: "left a -> b\nright b -> </script>", view: "strategy" });
  await expect(page.locator(".bar h1")).toHaveText("An arena");
  const path = test.info().outputPath("arena.html");
  writeFileSync(path, await figure());
  await openFigure(page, path);
  await playOut(page);
  await expect(page.locator(".status h2")).toHaveText("Right wins, as announced.");
});
