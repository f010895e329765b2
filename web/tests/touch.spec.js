// Playwright cannot touch a stock Firefox, so Puppeteer does it in both browsers.

import puppeteer from "puppeteer-core";
import { BROWSERS } from "./browsers.js";
import { expect, test } from "./support.js";

function launch(name) {
  const { executablePath, args, firefoxUserPrefs } = BROWSERS[name];
  const defaultViewport = { width: 360, height: 740, hasTouch: true };
  const own =
    name === "firefox"
      ? { browser: "firefox", extraPrefsFirefox: firefoxUserPrefs }
      : { args: [...args, "--no-sandbox"], pipe: true };
  return puppeteer.launch({ executablePath, defaultViewport, timeout: 0, ...own });
}

test("a game by touch alone, on a narrow screen", async ({ browserName, server }) => {
  const browser = await launch(browserName);
  try {
    const page = await browser.newPage();
    await page.goto(`${server}#position=clobber+xo/ox&view=play&as=left`);
    await page.evaluate(() => {
      window.pointers = [];
      addEventListener("pointerdown", ({ pointerType }) => window.pointers.push(pointerType));
    });
    // Once the turn has its label, the board is not drawn again.
    await page.waitForSelector('.play[data-state="yours"] .kind');
    await page.tap('.spot[aria-label^="a1"]');
    await page.waitForSelector(".spot.onward");
    await page.tap('.spot[aria-label^="a2"]');
    const move = await page.waitForSelector(".log code");
    expect(await move.evaluate(({ textContent }) => textContent)).toBe("a1-a2");
    expect(await page.evaluate(() => window.pointers)).toEqual(["touch", "touch"]);
  } finally {
    await browser.close();
  }
});
