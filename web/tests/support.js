// One server for all the tests, a page whose console must stay clean, and ways to play.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { BROWSERS } from "./browsers.js";
import { host } from "./host.js";

export { expect };
export const BOUTON = process.env.BOUTON ?? fileURLToPath(new URL("../../target/debug/bouton", import.meta.url));
export const SITE = process.env.BOUTON_TEST_SITE ?? fileURLToPath(new URL("../../target/test-site", import.meta.url));
// The tests name the site wherever they mean it.
delete process.env.BOUTON_SITE;

/** Starts `bouton serve`, and gives its address and the way to stop it. */
export async function serve() {
  const server = spawn(BOUTON, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(server.stdout, "data");
  return { address: String(address).trim(), stop: () => server.kill() };
}

export const test = base.extend({
  /** Whether the page is the static site, and not that of `bouton serve`. */
  isStatic: [false, { option: true, scope: "worker" }],
  server: [
    async ({ isStatic }, use) => {
      const { address, stop } = await (isStatic ? host(SITE) : serve());
      await use(address);
      stop();
    },
    { scope: "worker" },
  ],
  page: async ({ page }, use) => {
    const noise = [];
    page.on("console", (message) => noise.push(message.text()));
    page.on("pageerror", (error) => noise.push(error.stack));
    page.on("dialog", (dialog) => noise.push(dialog.message()) && dialog.dismiss());
    await use(page);
    expect(noise).toEqual([]);
  },
  /** Opens the page at these fields of its address, with nothing left of the view before. */
  open: async ({ page, server }, use) => {
    await use(async (fields = {}) => {
      await page.evaluate(() => document.querySelector(".play")?.remove());
      await page.goto(`${server}#${new URLSearchParams(fields)}`);
    });
  },
});

/** The spot whose name starts with this one. */
export const spot = (scope, name) => scope.locator(`.spot[aria-label="${name}"], .spot[aria-label^="${name}, "]`);

/** Waits until the game wants a move or is over, and says which. */
export async function settled(scope) {
  return await scope.locator('.play:is([data-state="yours"], [data-state="over"])').getAttribute("data-state");
}

/** Plays to the end on the board alone, taking the first spot that goes on with a move. */
export async function playOut(scope, press = (target) => target.dispatchEvent("click")) {
  while ((await settled(scope)) === "yours") {
    const onward = scope.locator(".spot.onward");
    await press(((await onward.count()) ? onward : scope.locator(".spot")).first());
  }
}

/** The moves so far, each with its player and its label. */
export const log = (scope) => scope.locator(".log li");

/** Playwright hears of no download in a stock Firefox, so this watches the folder. */
async function savedByFirefox(start) {
  const folder = BROWSERS.firefox.downloadsPath;
  mkdirSync(folder, { recursive: true });
  const before = readdirSync(folder);
  const added = () => readdirSync(folder).filter((name) => !before.includes(name));
  const isWhole = (name) => !name.endsWith(".part") && statSync(join(folder, name)).size > 0;
  await start();
  await expect.poll(() => added().map(isWhole)).toEqual([true]);
  return join(folder, added()[0]);
}

/** The bytes that a button downloads. */
export async function downloaded(page, name) {
  const start = () => page.getByRole("button", { name }).click();
  if (test.info().project.use.browserName === "firefox") return await readFile(await savedByFirefox(start));
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return await readFile(await download.path());
}
