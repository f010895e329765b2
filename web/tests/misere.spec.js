import { expect, test } from "./support.js";

test("an impartial position shows its misère value and the quotient of its game", async ({ page, open }) => {
  await open({ position: "kayles 5" });
  await page.getByRole("link", { name: "Misère", exact: true }).click();
  const cards = page.locator(".card.misere");
  await expect(cards.first()).toContainText("*[1,2,3,[2,3]]");
  await expect(cards.last()).toContainText("all heaps has order 40, with 9 in the P-portion");
  await expect(cards.last().locator("td")).toHaveCount(84);
  await expect(cards.getByText("The checker accepted the proof")).toHaveCount(2);

  await open({ position: "notakto 3x3", view: "misere" });
  await expect(cards.last()).toContainText("has order 18");
});

test("a partizan position has no such view", async ({ page, open }) => {
  await open({ position: "domineering 2x2", view: "misere" });
  await expect(page.getByRole("link", { name: "Verdict" })).toHaveAttribute("aria-current", "page");
  await expect(page.getByRole("link", { name: "Misère", exact: true })).toHaveCount(0);
});
