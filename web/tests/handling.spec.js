// No click is lost, the board tells the truth, and nothing moves from under the pointer.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { BOUTON, expect, log, playOut, settled, spot, test } from "./support.js";

const HUB = "left hub -> a, b\nright a -> hub\nright b -> hub";
const field = (page) => page.getByRole("textbox", { name: "Position" });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Holds back the replies of a route until the function that it returns is called. */
async function holdBack(page, route) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(`**/ask/${route}`, (request) => released.then(() => request.continue()));
  return release;
}

test("edits that come faster than their replies all count, and one that fails says so", async ({ page, open }) => {
  await open({ position: "domineering 2x4" });
  await expect(page.locator(".value")).toBeVisible();
  const release = await holdBack(page, "edit");
  for (const cell of ["a1", "b1", "c1", "d1"]) await spot(page, cell).click();
  release();
  await expect(field(page)).toHaveValue("domineering ####/....");
  await expect(page.locator(".value")).toHaveText("-2");
  await page.evaluate(() => {
    window.fetch = () => Promise.reject(new TypeError("Failed to fetch"));
  });
  await spot(page, "a2").click();
  await expect(page.locator(".setback")).toContainText("The server does not answer");
});

test("a click counts though a reply arrives between its press and its release", async ({ page, open }) => {
  const release = await holdBack(page, "judge");
  await open({ position: "domineering 3x3", view: "play", as: "left" });
  await spot(page, "a1").hover();
  await page.mouse.down();
  release();
  await expect(page.locator(".status")).toContainText("can force a win");
  await page.mouse.up();
  await expect(log(page).first()).toContainText("a1-a2");
});

test("an arena's arrows take no clicks, and its proof links to no position", async ({ page, open }) => {
  await open({ arena: HUB });
  await expect(page.locator(".spot")).toHaveCount(3);
  await spot(page, "b").click();
  await expect(page.locator(".verdicts")).toContainText("This is from b");
  const [arena, proof] = ["hub.arena", "hub.proof"].map((name) => test.info().outputPath(name));
  writeFileSync(arena, HUB);
  execFileSync(BOUTON, ["arena", arena, "--proof", proof], { stdio: "pipe" });
  await open({ view: "check" });
  await page.getByLabel("A proof to check").setInputFiles(proof);
  await expect(page.locator(".report.accepted")).toContainText("arena");
  await expect(page.locator(".report a")).toHaveCount(0);
});

test("a piece that moves left is clicked first, and the last arrow is a wall", async ({ page, open }) => {
  await open({ position: "@my.rules .x", rules: "left x. -> #x any-direction", view: "play", as: "left" });
  await settled(page);
  await expect(page.locator(".spot")).toHaveAttribute("aria-label", /^b1/);
  await open({ position: "amazons x../###/..o", view: "play", as: "left" });
  await settled(page);
  await page.locator(".chip").first().click();
  await expect(log(page)).toHaveCount(2);
  await expect(page.locator(".last ~ .wall")).toHaveCount(5);
});

test("Kayles previews the row that is pointed at, and marks what a move has left", async ({ page, open }) => {
  await open({ position: "kayles 3 3", view: "play", as: "left" });
  await expect(page.locator(".status")).toContainText("will win");
  await spot(page, "heap 2, counter 3").click();
  await spot(page, "heap 2, counter 2").hover();
  const [ghost, pin] = await Promise.all(
    [page.locator(".ghost"), spot(page, "heap 2, counter 2")].map((part) => part.boundingBox()),
  );
  expect(Math.abs(ghost.y - pin.y) + Math.abs(ghost.x - pin.x)).toBeLessThan(10);
  await open({ position: "kayles 6 4", view: "play", as: "right", move: "6->3+2" });
  await expect(page.locator(".latest")).toHaveText("Last move: Left 6->3+2");
  await expect(page.locator(".last")).toHaveCount(5);
});

test("a game outlives a press on one's own side and a look at another view", async ({ page, open }) => {
  await open({ position: "domineering 3x4", view: "play", move: "b2-b3" });
  await expect(log(page)).toHaveCount(2);
  await settled(page);
  for (const name of ["You", "Starts"]) {
    await page.getByRole("group", { name }).getByRole("button", { name: "Left" }).click();
  }
  await page.getByRole("link", { name: "Strategy" }).click();
  await expect(page.locator(".caption > p")).toHaveText("Left has 8 moves");
  await page.getByRole("link", { name: "Play" }).click();
  await expect(log(page)).toHaveCount(2);
  await settled(page);
  await page.getByRole("button", { name: "Start again" }).press("Enter");
  await expect(page.locator(".spot:focus")).toHaveCount(1);
});

test("the tree takes typed moves where there are too many to list", async ({ page, open }) => {
  await open({ position: "nim 50 50", view: "strategy" });
  await expect(page.locator(".caption > p")).toHaveText("Left has too many moves to list");
  await expect(page.locator(".branch")).toHaveCount(1);
  await page.getByLabel("A move to unfold").fill("1:50->51");
  await press(page, "Unfold");
  await expect(page.locator(".setback code").first()).toHaveText("1:50->51");
  await page.getByLabel("A move to unfold").fill("1:50->2");
  await press(page, "Unfold");
  await expect(page.locator(".level").nth(1)).toContainText("2:50->2");
});

test("a sum's games have the numbers of its moves, and buttons keep their places", async ({ page, open }) => {
  await open({ position: "nim 1 2 + domineering 2x2" });
  await expect(page.locator(".board figcaption")).toHaveText(["1–2: Nim", "3: Domineering"]);
  await expect(page.locator(".owner")).toHaveText(["1–2: Nim", "3: Domineering"]);
  const rows = page.getByRole("button", { name: "More rows in game 3" });
  const place = await rows.boundingBox();
  await rows.click();
  await expect(spot(page, "a3")).toBeVisible();
  expect(await rows.boundingBox()).toEqual(place);
  await open({ position: "nim 2 2", view: "play" });
  await settled(page);
  const hint = page.getByRole("button", { name: "Hint" });
  const before = await hint.boundingBox();
  await hint.click();
  await expect(page.locator(".hint")).toBeVisible();
  expect(await hint.boundingBox()).toEqual(before);
});

test("a board that changes its size stays under the pointer", async ({ page, open }) => {
  const corner = async (name) => {
    await expect(page.locator(".value")).toBeVisible();
    await expect(page.locator(".winning .quiet")).toHaveCount(0);
    const { x, y } = await spot(page, name).boundingBox();
    return [x, y].map(Math.round);
  };
  for (const [position, clicked, added] of [
    ["nim 2 3", "heap 2, counter 3", "heap 2, counter 4"],
    ["{1|-1} + kayles 2", "heap 1, counter 2", "heap 1, counter 3"],
  ]) {
    await open({ position });
    await expect(field(page)).toHaveValue(position);
    await expect(spot(page, added)).toHaveCount(0);
    const before = await corner(clicked);
    await spot(page, clicked).click();
    await expect(spot(page, added)).toBeVisible();
    expect(await corner(clicked)).toEqual(before);
  }
  await open({ position: "domineering 2x2" });
  await expect(spot(page, "b2")).toBeVisible();
  const before = await corner("a1");
  await press(page, "More columns");
  await expect(spot(page, "c1")).toBeVisible();
  expect(await corner("a1")).toEqual(before);
});

test("the tree stays under the pointer as it unfolds and folds, and offers the way down", async ({ page, open }) => {
  await page.setViewportSize({ width: 800, height: 560 });
  await open({ position: "domineering 3x4", view: "strategy" });
  const levels = page.locator(".level");
  const choose = async (card, depth) => {
    await card.hover();
    const before = await card.boundingBox();
    await page.mouse.down();
    await page.mouse.up();
    await expect(levels.nth(depth).locator(".branch").first()).toBeVisible();
    await expect(levels).toHaveCount(depth + 1);
    await expect(page.locator(".count")).toContainText("nodes");
    expect(await card.boundingBox()).toEqual(before);
  };
  await choose(levels.first().locator(".branch").first(), 2);
  await expect(levels.last()).not.toBeInViewport();
  await press(page, "↓ It goes on below");
  await expect(levels.last()).toBeInViewport();
  await choose(levels.nth(2).locator(".branch").first(), 4);
  await page.setViewportSize({ width: 800, height: 900 });
  await levels.last().scrollIntoViewIfNeeded();
  await choose(levels.first().locator(".branch").last(), 2);
});

test("the theme is remembered", async ({ page, open }) => {
  await open({ view: "check" });
  await press(page, "Light or dark");
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("counters can be touched, and the turn and the result are in view", async ({ page, open }) => {
    await open({ position: "nim 20 30 11", view: "play", as: "left" });
    await expect(page.locator(".status")).toContainText("can force a win");
    const last = spot(page, "heap 3, counter 11");
    expect((await last.boundingBox()).width).toBeGreaterThanOrEqual(24);
    await last.scrollIntoViewIfNeeded();
    await expect(page.locator(".status h2")).toBeInViewport({ ratio: 1 });
    await playOut(page, (target) => target.tap());
    await expect(page.locator(".status h2")).toContainText("wins");
    await expect(page.locator(".status h2")).toBeInViewport({ ratio: 1 });
  });
});
