import { expect, playOut, test } from "./support.js";

test("a game says who plays, how they move and how one wins", async ({ page, open }) => {
  for (const [fields, ending] of [
    [{ position: "nim 1 2" }, "Whoever has no move loses."],
    [{ position: "nim 1 2", misere: 1, view: "play" }, "Whoever has no move wins."],
    [{ position: "hex 2x2" }, /^The goal/],
    [{ position: "@my.rules x.", rules: "both x. -> .x any-direction" }, /never ends is a draw/],
  ]) {
    await open(fields);
    await expect(page.locator(".rules dd")).toHaveText([/^Left and Right take turns/, /\w/, ending]);
  }
});

test("a value is put in words, and its symbols and thermograph are explained", async ({ page, open }) => {
  for (const [position, meaning] of [
    ["-3/4", /^Right is 3\/4 of a move ahead/],
    ["nim 1 2", /Nim heap of 3/],
    ["v", /^Neither player is ahead.*Right wins, whoever starts/],
    ["1*", /^Left is 1 move ahead, give or take/],
    ["{3|-1*}", /gains about 2\. On average Left is 1 move ahead\. Played alone, whoever starts wins/],
  ]) {
    await open({ position });
    await expect(page.locator(".meaning")).toHaveText(meaning);
  }
  await expect(page.locator(".symbol")).toHaveText(["{", "3", "|", "-1", "*", "}"]);
  await page.locator(".symbol", { hasText: "*" }).click();
  await expect(page.locator(".explanation")).toContainText("A star");
  await expect(page.locator(".walls li")).toHaveText([/Left starts/, /Right starts/, /mast/]);
});

test("every example of the help is a position", async ({ page, open }) => {
  await open({ view: "check" });
  await page.getByRole("link", { name: "Help" }).click();
  const shown = await page.locator(".manual dt a").evaluateAll(async (links) => {
    const { ask } = await import("./server.js");
    const games = links.map((link) => ({ position: link.textContent, rules: "left x. -> .x\nright o. -> .o" }));
    return (await ask("gallery", games, new AbortController().signal)).length;
  });
  expect(shown).toBe(22);
});

test("the tour leads from a verdict to a forgery that is rejected", async ({ page, open }) => {
  const next = () => page.getByRole("link", { name: "Next" }).click();
  await open();
  await page.getByRole("link", { name: "Take the tour" }).click();
  await expect(page.locator(".status h2")).toHaveText("Whoever starts wins.");
  await next();
  await playOut(page);
  await expect(page.locator(".status h2")).toHaveText("Left wins, as announced.");
  await next();
  await expect(page.locator(".caption > p")).toHaveText(["Left opens", "Right has 2 moves"]);
  await next();
  await expect(page.locator(".value")).toHaveText("0");
  await next();
  await expect(page.locator(".report.accepted")).toBeVisible();
  const proof = page.getByRole("textbox", { name: "The proof" });
  await proof.fill((await proof.inputValue()).replace("left starts, left wins", "left starts, right wins"));
  await page.getByRole("button", { name: "Check it" }).click();
  await expect(page.locator(".report.rejected")).toBeVisible();
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(page.locator(".report.accepted")).toBeVisible();
  await page.getByRole("link", { name: "Leave the tour" }).click();
  await expect(page.locator(".tour")).toBeHidden();
});

test("a loopy game has its value, with its sides explained", async ({ page, open }) => {
  await open({ position: "over - over" });
  await expect(page.locator(".symbol")).toHaveText(["over", "&", "under"]);
  await expect(page.locator(".meaning")).toContainText("go on for ever");
  await page.locator(".symbol", { hasText: "&" }).click();
  await expect(page.locator(".explanation")).toContainText("onside");
});
