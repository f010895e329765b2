// One server for all the tests, a page whose console must stay clean, and ways to play.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export { expect };
export const BOUTON = process.env.BOUTON ?? fileURLToPath(new URL("../../target/debug/bouton", import.meta.url));

export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern.
    async ({}, use) => {
      const server = spawn(BOUTON, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
      const [address] = await once(server.stdout, "data");
      await use(String(address).trim());
      server.kill();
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
