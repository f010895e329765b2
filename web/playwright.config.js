import { defineConfig } from "@playwright/test";
import { BROWSERS } from "./tests/browsers.js";

const browser = (browserName) => ({ browserName, launchOptions: BROWSERS[browserName] });
const EVERYWHERE = ["everywhere.spec.js", "touch.spec.js"];
const ON_THE_SITE = [...EVERYWHERE, "site.spec.js"];

const projects = [
  { name: "chromium-served", use: browser("chromium"), testIgnore: "site.spec.js" },
  { name: "chromium-static", use: { ...browser("chromium"), isStatic: true }, testMatch: ON_THE_SITE },
  { name: "firefox-served", use: browser("firefox"), testMatch: EVERYWHERE },
  { name: "firefox-static", use: { ...browser("firefox"), isStatic: true }, testMatch: ON_THE_SITE },
];

export default defineConfig({
  testDir: "tests",
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { contextOptions: { reducedMotion: "reduce" } },
  // ./test says when a browser is missing, and in CI it then fails.
  projects: projects.filter(({ use }) => use.launchOptions.executablePath),
});
