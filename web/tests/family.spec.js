import { expect, test } from "./support.js";

test("a family has a theorem, a plot and a table that leads to its members", async ({ page, open }) => {
  await open({ position: "domineering 3xN" });
  await expect(page.locator(".family .lead")).toHaveText("Theorem: for every N from 4 on, Right wins.");
  await expect(page.locator(".family figure svg")).toBeVisible();
  await page.locator(".family table").getByRole("link", { name: "2", exact: true }).click();
  await expect(page.locator("#position")).toHaveValue("domineering 3x2");
});

test("a pattern is a conjecture, and values come on request", async ({ page, open }) => {
  await open({ position: "toads T.^NF" });
  await expect(page.locator(".family .lead")).toContainText("Conjecture");
  await page.getByRole("link", { name: "Find the values too" }).click();
  await expect(page.locator(".family tbody code").first()).toHaveText("*");
});

test("a long board has its verdicts, and a family reads no file", async ({ page, open }) => {
  await open({ position: "domineering 3x1000001" });
  await expect(page.locator(".family .lead").first()).toHaveText("If Left starts, Right wins.");
  await open({ position: "@other.rules 2xN" });
  await expect(page.locator("#position-error")).toContainText("other.rules");
});
