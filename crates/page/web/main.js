// The page: it shows whatever the address says.

import { go, link, note, readAddress } from "./address.js";
import { checkFile, checkView } from "./check.js";
import { button, fill, html } from "./dom.js";
import { form, showAddress, typedRules } from "./form.js";
import { showGallery } from "./gallery.js";
import { taskBar } from "./task.js";
import { showGame } from "./views.js";

const main = html("main");
const hero = html(
  "div",
  "hero",
  html("h1", "", "Be told who wins.", html("br"), html("em", "", "Then try to be the exception.")),
  html("p", "lead", "Every verdict comes with a proof, which an independent checker verifies before you see it."),
);

function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

const header = html(
  "header",
  "masthead",
  html("a", { class: "brand", href: "#" }, html("img", { src: "icon.svg", alt: "" }), "Bouton"),
  html(
    "nav",
    { "aria-label": "Bouton" },
    html("a", { href: "#" }, "Games"),
    html("a", { href: link({ view: "check" }) }, "Check a proof"),
    button(html("span"), toggleTheme, { class: "theme", "aria-label": "Light or dark", title: "Light or dark" }),
  ),
);

let work = new AbortController();

function show() {
  work.abort();
  work = new AbortController();
  const address = readAddress();
  const hasGame = address.position !== undefined || address.arena !== undefined;
  const isCheck = !hasGame && address.view === "check";
  if (address.position?.includes("@my.rules") && address.rules === undefined) {
    address.rules = typedRules();
    note({ rules: address.rules });
  }
  document.title = hasGame ? `${(address.position ?? "Arena").slice(0, 60)} · Bouton` : "Bouton";
  if (hero.hidden !== (hasGame || isCheck)) {
    fill(main);
    scrollTo(0, 0);
  }
  hero.hidden = hasGame || isCheck;
  form.hidden = isCheck;
  showAddress(address);
  if (isCheck) fill(main, checkView);
  else if (hasGame) showGame(main, address, work.signal);
  else showGallery(main, work.signal);
}

/**
 * Unlike `file.text()`, a FileReader heeds the byte-order mark of UTF-16, in which Windows may save text.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(file);
  });
}

/**
 * A file that is dropped anywhere is a proof, unless its name says that it holds rules.
 * @param {File} file
 */
async function take(file) {
  if (file.name.toLowerCase().endsWith(".rules")) {
    const { position = "" } = readAddress();
    go({
      position: position.includes("@my.rules") ? position : "@my.rules 3x3",
      rules: await textOf(file),
      arena: undefined,
    });
    return;
  }
  location.hash = link({ view: "check" });
  await checkFile(file);
}

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  take(file);
});
addEventListener("popstate", show);
fill(document.body, header, hero, form, main, taskBar);
show();
