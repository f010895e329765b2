import { downloaded, expect, playOut, spot, test } from "./support.js";

const field = (page) => page.getByRole("textbox", { name: "Position" });

async function type(page, position) {
  await field(page).fill(position);
  await field(page).press("Enter");
}

async function drop(page, name, buffer) {
  const transferOf = ([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  };
  await page.dispatchEvent("body", "drop", {
    dataTransfer: await page.evaluateHandle(transferOf, [name, [...buffer]]),
  });
}

test("every game of the gallery has a checked verdict", async ({ page, open }) => {
  await open();
  await expect(page.locator(".game").first()).toBeVisible();
  const verdicts = await page.evaluate(async () => {
    const { ask } = await import("./server.js");
    const checked = [];
    for (const { hash } of document.querySelectorAll(".game")) {
      const address = Object.fromEntries(new URLSearchParams(hash.slice(1)));
      checked.push((await ask("solve", address, new AbortController().signal)).proof.checked);
    }
    return checked;
  });
  expect(verdicts).toEqual(Array(37).fill(true));
});

test("the verdict, the winning moves and the value follow the board as it is edited", async ({ page, open }) => {
  await open();
  await type(page, "domineering 3x3");
  await expect(page.locator(".status h2")).toHaveText("Whoever starts wins.");
  await expect(page.locator(".winning .chip")).toHaveText(["b1-b2", "b2-b3"]);
  await expect(page.locator(".move.win")).toHaveCount(2);
  await expect(page.locator(".value")).toHaveText("+-1");
  await expect(page.locator(".thermograph svg")).toBeVisible();
  await page.getByRole("button", { name: "More columns" }).click();
  await expect(page.locator(".value")).toHaveText("-3/2");
  await expect(page.locator(".status h2")).toHaveText("Right wins, whoever starts.");
  await spot(page, "b1").click();
  await expect(field(page)).toHaveValue("domineering .#../..../....");
  await page.goBack();
  await expect(field(page)).toHaveValue("domineering 3x4");
});

test("a proof is downloaded, accepted when it is dropped in, and rejected once forged", async ({ page, open }) => {
  await open({ position: "clobber 2x3" });
  await expect(page.locator(".proof")).toContainText("The checker accepted the proof");
  const [binary, text] = [await downloaded(page, "Download the proof"), await downloaded(page, "As text")];
  await drop(page, "clobber.proof", binary);
  await expect(page.locator(".report.accepted")).toContainText("left starts, right wins");
  const forged = String(text).replace("left starts, right wins", "left starts, left wins");
  const file = { name: "<b>forged.txt", mimeType: "text/plain", buffer: Buffer.from(forged) };
  await page.getByLabel("A proof to check").setInputFiles(file);
  await expect(page.locator(".report.rejected")).toContainText("<b>forged.txt");
});

test("a bad position shows its error beside the field, as text", async ({ page, open }) => {
  await open();
  await type(page, "dominering 3x3");
  await expect(field(page)).toHaveAttribute("aria-invalid", "true");
  await expect(field(page)).toHaveAccessibleDescription(/Unknown ruleset dominering.*Did you mean domineering/);
  await type(page, "clobber <img/src/onerror=alert(1)>");
  await expect(page.locator("#position-error pre")).toHaveText("clobber <img/src/onerror=alert(1)>");
  await expect(page.locator("#position-error mark")).toHaveText("<");
  await type(page, "nim 1");
  await expect(page.locator("#position-error")).toBeEmpty();
  await open({ arena: "left <b>x</b> -> <i>" });
  await expect(page.locator(".graph text")).toHaveText(["<b>x</b>", "<i>"]);
  await expect(page.locator("main :is(b, i), form img")).toHaveCount(0);
});

test("edited rules are played at once", async ({ page, open }) => {
  await open({ position: "@my.rules 1x3", view: "play" });
  const rules = page.getByRole("textbox", { name: "Rules" });
  await rules.fill("name pairs\nboth .. -> #");
  await expect(rules).toHaveAccessibleDescription(/Line 2/);
  await rules.fill("name singles\nboth . -> #");
  await expect(page.locator(".bar h1")).toHaveText("singles");
  await playOut(page);
  await expect(page.locator(".status h2")).toHaveText("Left wins, as announced.");
  await drop(page, "Saved.RULES", Buffer.from("\ufeffname saved\r\nboth .. -> ##\r\n", "utf16le"));
  await expect(page.locator(".bar h1")).toHaveText("saved");
});

test("typed rules outlive a typo in the position, and a look at another game", async ({ page, open }) => {
  await open({ position: "@my.rules 1x3", view: "play" });
  const rules = page.getByRole("textbox", { name: "Rules" });
  const typed = "name singles\nboth . -> #";
  await rules.fill(typed);
  await expect(page.locator(".bar h1")).toHaveText("singles");
  for (const detour of ["@my.rule 1x3", "nim 1 2"]) {
    await type(page, detour);
    await expect(rules).toBeHidden();
    await type(page, "@my.rules 1x4");
    await expect(rules).toHaveValue(typed);
    await expect(page.locator(".bar h1")).toHaveText("singles");
  }
});
