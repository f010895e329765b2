// The page: it shows whatever the address says.

import { go, link, note, readAddress } from "./address.js";
import { checkFile, checkView } from "./check.js";
import { button, fill, html } from "./dom.js";
import { form, showAddress, typedRules } from "./form.js";
import { showGallery } from "./gallery.js";
import { helpView, showTour, tourBar, tourLink } from "./help.js";
import { taskBar } from "./task.js";
import { showGame } from "./views.js";

const main = html("main");
const hero = html(
  "section",
  { class: "hero", "aria-label": "Welcome" },
  html("h1", "", "Be told who wins.", html("br"), html("em", "", "Then try to be the exception.")),
  html("p", "lead", "Every verdict comes with a proof, which an independent checker verifies before you see it."),
  html("a", { class: "button", href: tourLink(1) }, "New here? Take the tour"),
);

function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = isDark ? "light" : "dark";
  dataset.theme = theme;
  withStorage((storage) => storage.setItem("theme", theme));
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // A browser that keeps no data for sites still shows the page.
  }
}

withStorage((storage) => {
  const theme = storage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;
});

const header = html(
  "header",
  "masthead",
  html("a", { class: "brand", href: "#" }, html("img", { src: "icon.svg", alt: "" }), "Bouton"),
  html(
    "nav",
    { "aria-label": "Bouton" },
    html("a", { href: "#" }, "Games"),
    html("a", { href: link({ view: "check" }) }, "Check a proof"),
    html("a", { href: link({ view: "help" }) }, "Help"),
    button(html("span"), toggleTheme, { class: "theme", "aria-label": "Light or dark", title: "Light or dark" }),
  ),
);

/** @type {Map<string | undefined, HTMLElement>} The views that show no game. */
const SHEETS = new Map([
  ["check", checkView],
  ["help", helpView],
]);

let work = new AbortController();

function show() {
  work.abort();
  work = new AbortController();
  const address = readAddress();
  const hasGame = address.position !== undefined || address.arena !== undefined;
  const sheet = hasGame ? undefined : SHEETS.get(address.view);
  const isGallery = !hasGame && !sheet;
  if (address.position?.includes("@my.rules") && address.rules === undefined) {
    address.rules = typedRules();
    note({ rules: address.rules });
  }
  document.title = hasGame ? `${(address.position ?? "Arena").slice(0, 60)} · Bouton` : "Bouton";
  if (hero.hidden === isGallery || (sheet && !main.contains(sheet))) {
    fill(main);
    scrollTo(0, 0);
  }
  hero.hidden = !isGallery;
  form.hidden = sheet === checkView;
  showTour(address);
  showAddress(address);
  if (sheet) fill(main, sheet);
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
fill(document.body, header, hero, tourBar, form, main, taskBar);
show();
