import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The browser that BOUTON_CHROMIUM names, or else one on PATH, or else Playwright's own if it is installed. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.BOUTON_CHROMIUM || [...onPath, chromium.executablePath()].find(existsSync);
}
