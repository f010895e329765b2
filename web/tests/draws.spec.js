import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { BOUTON, expect, log, playOut, settled, spot, test } from "./support.js";

/** Plays to the end by the first move of each hint. */
async function playByHints(scope) {
  while ((await settled(scope)) === "yours") {
    await scope.getByRole("button", { name: "Hint" }).click();
    await expect(scope.locator(".hint")).toContainText(/holds? the draw/);
    const [cell] = (await scope.locator(".hint").textContent()).split(/[ ,]/);
    await spot(scope, cell).click();
  }
}

test("the gallery leads to a draw with its drawing moves, which a click on the board changes", async ({
  page,
  open,
}) => {
  await open();
  const shelf = page.locator(".shelf", { hasText: "Goals and connections" });
  await shelf.getByRole("link", { name: /^Tic-tac-toe/ }).click();
  await expect(page.locator(".status h2")).toHaveText("A draw, whoever starts.");
  await expect(page.locator(".winning h3")).toHaveText("Left’s 9 drawing moves");
  await expect(page.locator(".stage .move.draw")).toHaveCount(9);
  await spot(page, "a1").click();
  await expect(page.locator(".status h2")).toHaveText("It depends on who starts.");
});

test("a draw is played to its end, or thrown away", async ({ page, open }) => {
  await open({ position: "tic-tac-toe", view: "play" });
  await expect(page.locator(".status")).toContainText("Best play is a draw.");
  await playByHints(page);
  await expect(page.locator(".status h2")).toHaveText("A draw, as announced.");
  await expect(log(page)).toHaveCount(9);
  await open({ position: "tic-tac-toe x../.../...", first: "right", view: "play" });
  await playOut(page);
  await expect(page.locator(".status")).toHaveText("Left wins.The draw was yours, and it slipped.");
});

test("the strategy of a draw is the starter's, on the page and in a figure", async ({ page, open }) => {
  await open({ position: "tic-tac-toe", view: "strategy" });
  await expect(page.locator(".caption > p")).toHaveText(["Left opens", "Right has 8 moves"]);
  const path = test.info().outputPath("figure.html");
  execFileSync(BOUTON, ["strategy", "tic-tac-toe", "--output", path], { stdio: "pipe" });
  await page.goto(pathToFileURL(path).href);
  await expect(page.locator(".claim")).toHaveText("If Left starts, it is a draw.");
  await playByHints(page);
  await expect(page.locator(".status h2")).toHaveText("A draw, as announced.");
  await page.getByRole("button", { name: "Start again" }).click();
  await playOut(page);
  await expect(page.locator(".status h2")).toHaveText("Left wins.");
});

test("games with other endings are lost to the named winner", async ({ page, open }) => {
  for (const [position, winner] of [
    ["hexapawn 3x3", "Right"],
    ["connect 3 3x4", "Left"],
    ["maker-breaker a,b,c/c,d,e", "Right"],
    ["dodgem 3x3", "Left"],
    ["notakto 3x3", "Left"],
  ]) {
    await test.step(position, async () => {
      await open({ position, view: "play" });
      await playOut(page);
      await expect(page.locator(".status h2")).toHaveText(`${winner} wins, as announced.`);
    });
  }
  await expect(page.locator(".bar h1")).toContainText("misère");
});

test("typed rules can have goals and draws", async ({ page, open }) => {
  const rules = "left . -> x\nright . -> o\nleft wins xx\nright wins oo\n";
  await open({ position: "@my.rules 1x2", rules });
  await expect(page.locator(".status h2")).toHaveText("Whoever starts loses.");
  await page.getByLabel("Rules").fill(`${rules}stuck draws\n`);
  await expect(page.locator(".status h2")).toHaveText("A draw, whoever starts.");
});
