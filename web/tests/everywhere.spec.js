// What is tested in every browser, with `bouton serve` and with the static site.

import axe from "axe-core";
import { expect, log, settled, spot, test } from "./support.js";

const field = (page) => page.getByRole("textbox", { name: "Position" });

test("a verdict has its moves and its value, and its proof is rejected once forged", async ({ page, open }) => {
  await open({ position: "domineering 3x3" });
  await expect(page.locator(".status h2")).toHaveText("Whoever starts wins.");
  await expect(page.locator(".winning .chip")).toHaveText(["b1-b2", "b2-b3"]);
  await expect(page.locator(".value")).toHaveText("+-1");
  await page.getByRole("link", { name: "Proof", exact: true }).click();
  await expect(page.locator(".report.accepted")).toBeVisible();
  const proof = page.getByRole("textbox", { name: "The proof" });
  await proof.fill((await proof.inputValue()).replace("left starts, left wins", "left starts, right wins"));
  await page.getByRole("button", { name: "Check it" }).click();
  await expect(page.locator(".report.rejected")).toBeVisible();
});

test("an address brings typed rules, a game and a branch to someone else", async ({ page, open }) => {
  const rules = "name pairs\n// Ä & 100% + #\nboth .. -> ##";
  await open({ position: "@my.rules 1x5", view: "play" });
  await page.getByRole("textbox", { name: "Rules" }).fill(rules);
  await expect(page.locator(".bar h1")).toHaveText("pairs");
  await spot(page, "a1").click();
  await expect(page.locator(".status h2")).toHaveText("Right wins, as announced.");
  await page.getByRole("link", { name: "Strategy" }).click();
  await page.getByRole("button", { name: "b1-c1" }).click();
  await expect(page.locator(".leaf")).toBeVisible();
  const address = await page.evaluate(() => location.href);
  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.getByRole("textbox", { name: "Rules" })).toHaveValue(rules);
  await expect(page.locator("[aria-expanded=true] > code")).toHaveText(["b1-c1", "d1-e1"]);
  await page.getByRole("link", { name: "Play" }).click();
  await expect(log(page)).toHaveText([/a1-b1/, /Right/]);
});

test("a game with the keyboard alone, under misère play", async ({ page, open }) => {
  await open({ position: "nim 2 2", misere: 1, view: "play" });
  await settled(page);
  await page.getByRole("group", { name: "You" }).getByRole("button", { name: "Right" }).focus();
  for (const key of ["Tab", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(log(page)).toHaveText([/2:2->1/, /1:2->0/]);
  await settled(page);
  await page.keyboard.press("Enter");
  await expect(page.locator(".status h2")).toHaveText("Right wins, as announced.");
});

test("a long solve shows its progress and is cancelled, and the page goes on", async ({ page, open }) => {
  await open({ position: "clobber 8x9" });
  await expect(page.locator(".task")).toContainText(/Searching: [\d,]+ positions/);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator(".setback")).toContainText("Cancelled");
  await expect(page.locator(".task")).toBeHidden();
  await field(page).fill("nim 1 1");
  await field(page).press("Enter");
  await expect(page.locator(".status h2")).toHaveText("Whoever starts loses.");
});

/** Each view, and what shows that it is complete. */
const VIEWS = [
  [{}, ".game"],
  [{ position: "domineering 2x3 + nim 2", tour: 1 }, ".thermograph"],
  [{ position: "geography a-b,b-c,c-d from a", view: "play", as: "left" }, ".kind"],
  [{ position: "domineering 2x3", view: "strategy", first: "right" }, ".branch"],
  [{ position: "nim 1 2", view: "proof" }, ".report"],
  [{ position: "@my.rules 1x2", rules: "both . ->" }, ".error p"],
  [{ view: "check" }, ".drop"],
  [{ view: "help" }, ".manual"],
];

test("no view breaks a rule of accessibility", async ({ page, open, isStatic }) => {
  // Both forms have the same views, so each takes one theme.
  const theme = isStatic ? "dark" : "light";
  await open({ view: "check" });
  await page.evaluate(axe.source);
  await page.evaluate((theme) => document.documentElement.setAttribute("data-theme", theme), theme);
  for (const [fields, last] of VIEWS) {
    await open(fields);
    await expect(page.locator(last).first()).toBeVisible();
    const found = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    });
    expect.soft(found, JSON.stringify(fields)).toEqual([]);
  }
});
