import { expect, log, playOut, settled, spot, test } from "./support.js";

const HUB = "left hub -> a, b\nright a -> hub\nright b -> hub";

// Each with the winner when Left starts. The loser gets a turn in each, so the announcement stays on show.
const GAMES = [
  ["clobber xox/oxo", "Right"],
  ["cram 2x4", "Right"],
  ["toads TT..FF", "Left"],
  ["amazons x../..o", "Left"],
  ["konane xo.o./...../.xo..", "Left"],
  ["nogo 1x5", "Left"],
  ["snort a-b,b-c,c-d", "Left"],
  ["col a-b,b-c,c-d", "Right"],
  ["hackenbush 0-1:red,1-2:blue,0-3:red", "Right"],
  ["nim 1 2 3", "Right"],
  ["kayles 3 3", "Right"],
  ["grundy 7", "Right"],
  ["wythoff 3 5", "Right"],
  ["domineering 2x2 - domineering 2x2", "Right"],
  ["hex 3x3", "Left"],
  ["point A-1,A-2,1-3,2-3,1-4,2-4,3-B,4-B", "Left"],
  ["link A-1,1-B,A-2,2-B,A-3,3-B", "Right"],
  ["geography a-b,b-c,c-d,d-e from a", "Right"],
];

test("every kind of game can be played on its board, and is lost to the named winner", async ({ page, open }) => {
  for (const [position, winner] of GAMES) {
    await test.step(position, async () => {
      await open({ position, view: "play" });
      await expect(page.locator(".status")).toContainText(`${winner} will win`);
      await playOut(page);
      await expect(page.locator(".status h2")).toHaveText(`${winner} wins, as announced.`);
    });
  }
});

test("a game with the mouse: two clicks, a drag, undo, and an address that holds it", async ({ page, open }) => {
  await open({ position: "domineering 3x4", view: "play" });
  await spot(page, "b2").click();
  await expect(page.locator(".chip")).toHaveText(["b1-b2", "b2-b3"]);
  await spot(page, "b3").click();
  await expect(log(page)).toHaveText([/^Leftb2-b3settled$/, /^Right.*deciding$/]);
  await page.reload();
  await expect(log(page)).toHaveText([/^Leftb2-b3settled$/, /^Right/]);
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator(".hint")).toContainText("No move wins");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(log(page)).toHaveCount(0);
  await spot(page, "c2").dragTo(spot(page, "c1"));
  await expect(log(page).first()).toContainText("c1-c2");
  await playOut(page, (target) => target.click());
  await expect(page.locator(".status h2")).toHaveText("Right wins, as announced.");
});

test("the winner's side has hints, and can throw the win away", async ({ page, open }) => {
  await open({ position: "nim 100 3", view: "play", as: "left" });
  await expect(page.locator(".status")).toContainText("deciding");
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator(".hint")).toHaveText("1:100->3 wins.");
  const typed = page.getByRole("textbox", { name: "Your move" });
  await typed.fill("100->200");
  await typed.press("Enter");
  await expect(page.locator(".setback")).toContainText("is not a move of Left's");
  await typed.fill("100->2");
  await typed.press("Enter");
  await expect(page.locator(".status")).toContainText("A move of yours changed the result");
  await playOut(page);
  await expect(page.locator(".status h2")).toHaveText("Right wins.");
});

test("the trees, the matching and the memory are on show", async ({ page, open }) => {
  await open({ position: "bridgit 3", view: "play" });
  await settled(page);
  await expect(page.locator(".key")).toContainText("Short's tree 2");
  // The link that Left has secured leaves seven points and twelve links: two trees of six.
  await expect(page.locator(".graph .edge.first:not(.extra)")).toHaveCount(6);
  await expect(page.locator(".graph .edge.second:not(.extra)")).toHaveCount(6);
  await spot(page, "A-b1").click();
  await expect(log(page).nth(1)).toContainText("RightA-b1");
  await open({ position: "geography a-b,b-c,c-d from a" });
  await expect(page.locator(".graph .edge.first")).toHaveCount(2);
  await open({ arena: HUB, win: "inf(a) & inf(b)", view: "play" });
  for (const spoke of ["a", "b", "a"]) {
    await settled(page);
    await expect(log(page).last()).toContainText(`Left${spoke}`);
    await expect(page.locator(".memory")).toContainText(`${spoke} has just been visited`);
    await spot(page, "hub").click();
  }
});

test("the strategy tree unfolds a branch at a time", async ({ page, open }) => {
  await open({ position: "domineering 3x3", view: "strategy" });
  const captions = page.locator(".caption > p");
  await expect(captions).toHaveText(["Left opens", "Right has 2 moves"]);
  await expect(page.locator(".intro")).toContainText("6 nodes");
  await page.locator(".level").last().getByRole("button").last().click();
  await expect(captions).toHaveText(["Left opens", "Right has 2 moves", "Left answers", "Left has won."]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("a game by touch, with nothing off the screen", async ({ page, open }) => {
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - 360);
    await open();
    await page.getByRole("link", { name: "Clobber" }).tap();
    await expect(page.locator(".value")).toBeVisible();
    expect(await overflow()).toBe(0);
    await open({ position: "clobber xox/oxo", view: "play" });
    await playOut(page, (target) => target.tap());
    await expect(page.locator(".status h2")).toHaveText("Right wins, as announced.");
    expect(await overflow()).toBe(0);
  });
});
