import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { BOUTON, expect, log, playOut, SITE, test } from "./support.js";

function figure(position, ...flags) {
  const path = test.info().outputPath("figure.html");
  execFileSync(BOUTON, ["strategy", position, ...flags, "--output", path], { stdio: "pipe" });
  return { url: pathToFileURL(path).href, text: readFileSync(path, "utf8") };
}

test("an exported figure is small, needs nothing else, and wins", async ({ page }) => {
  const { url, text } = figure("domineering 3x4");
  expect(Buffer.byteLength(text)).toBeLessThan(100_000);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  await expect(page.locator(".claim")).toHaveText("If Left starts, Right wins.");
  await playOut(page, (target) => target.click());
  await expect(page.locator(".status h2")).toHaveText("Right wins, as announced.");
  await page.getByRole("button", { name: "Start again" }).click();
  await expect(log(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Strategy" }).click();
  await page.locator(".branch").first().click();
  await expect(page.locator(".caption > p")).toHaveText(["Left has 8 moves", "Right answers", /^Left has/]);
  expect(requests).toEqual([url]);
});

test("several figures share an article, whatever its style and encoding", async ({ page }) => {
  const games = [["nim 2 3 4", "--misere"], ["hex 2x2", "--first", "right"], ["hackenbush 0-1:red,1-2:blue"]];
  const parts = games.map((game) => figure(...game).text).map((text) => text.slice(text.indexOf("<!-- To embed")));
  const path = test.info().outputPath("article.html");
  writeFileSync(path, `<!doctype html><meta charset="latin1"><style>svg { display: none }</style>${parts.join("")}`);
  await page.goto(pathToFileURL(path).href);
  for (const [index, winner] of ["Left", "Right", "Right"].entries()) {
    const one = page.locator(".bouton-figure").nth(index);
    await expect(one.locator(".stage figure > svg")).toBeVisible();
    await playOut(one);
    await expect(one.locator(".status h2")).toHaveText(`${winner} wins, as announced.`);
  }
});

test("the page hands over the same figure", async ({ page, open }) => {
  await open({ position: "domineering 2x3", view: "strategy" });
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download as a playable figure" }).click();
  expect(readFileSync(await (await saved).path(), "utf8")).toBe(figure("domineering 2x3", "--smallest").text);
});

test("a server with no site says what a large figure needs", async ({ page, open }) => {
  await open({ position: "bridgit 3", view: "strategy" });
  await page.getByRole("button", { name: "Download as a playable figure" }).click();
  await expect(page.locator(".setback")).toContainText(/no solver to put in the figure.*web\/build.*--site/);
});

test("the command line says when the solver is missing, and takes only that of its own version", () => {
  const [site, path] = ["site", "figure.html"].map((name) => test.info().outputPath(name));
  const run = (flags, variables) => {
    const words = ["strategy", "bridgit 3", "--output", path, "--memory", "20M", ...flags];
    return spawnSync(BOUTON, words, { encoding: "utf8", env: { ...process.env, ...variables } });
  };
  expect(run([])).toMatchObject({ status: 3, stderr: expect.stringMatching(/web\/build.*--site/) });
  expect(run(["--site", site])).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot read") });
  const [version] = readFileSync(`${SITE}/packed-solver.txt`, "utf8").split("\n", 1);
  mkdirSync(site);
  for (const text of ["bouton 0.0.0\nAAAA", `${version}\n"</script>`]) {
    writeFileSync(`${site}/packed-solver.txt`, text);
    expect(run(["--site", site])).toMatchObject({ status: 2, stderr: expect.stringContaining("is not the solver") });
  }
  const { status, stdout } = run(["--json"], { BOUTON_SITE: SITE });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ winner: "left", table: null, proof: { checked: true } });
  expect(JSON.parse(stdout)).not.toHaveProperty("unknown");
});
