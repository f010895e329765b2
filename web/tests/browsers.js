import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";

function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}

const CHROMIUMS = [...onPath("chromium", "chromium-browser", "google-chrome"), chromium.executablePath()];
const FIREFOXES = [...onPath("firefox-esr", "firefox"), "/Applications/Firefox.app/Contents/MacOS/firefox"];

/**
 * How to launch each browser: the one that its variable names, or else one that is installed. Firefox is the stock one,
 * which Playwright drives by WebDriver BiDi. From 1.65 on, Playwright sends a command that Firefox ESR 153
 * does not know.
 */
export const BROWSERS = {
  chromium: {
    executablePath: process.env.BOUTON_CHROMIUM || CHROMIUMS.find(existsSync),
    args: ["--disable-gpu", "--disable-quic", "--disable-sync"],
  },
  firefox: {
    executablePath: process.env.BOUTON_FIREFOX || FIREFOXES.find(existsSync),
    channel: "moz-firefox",
    downloadsPath: fileURLToPath(new URL(`../test-results/downloads-${process.pid}`, import.meta.url)),
    firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
  },
};
