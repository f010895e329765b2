// An impartial position under misère play: its value, and the quotient of its game.

import { button, counted, fill, html, setback } from "./dom.js";
import { askWithFile, download, fileName, Unknown } from "./server.js";

/** @import { Address } from "./address.js" */
/** @import { MisereValue, Quotient } from "./types.js" */

const PATIENCE = 8000;
const MOST_LISTED = 200;
const LONGEST_FORM = 600;
const COLUMNS = 12;

/** @param {string} text A word such as `ab^2`, which is shown with its powers raised. */
function word(text) {
  const pieces = text.split(/\^(\d+)/).map((piece, index) => (index % 2 === 1 ? html("sup", "", piece) : piece));
  return html("span", "word", pieces);
}

/** @param {HTMLElement[]} items */
function list(items) {
  const more = items.length - MOST_LISTED;
  if (items.length === 0) return "none";
  return html(
    "ul",
    "words",
    items.slice(0, MOST_LISTED).map((item) => html("li", "", item)),
    more > 0 && html("li", "quiet", `and ${more} more`),
  );
}

/** @param {[string, HTMLElement | string][]} rows */
function terms(rows) {
  return html(
    "dl",
    "",
    rows.flatMap(([name, text]) => [html("dt", "", name), html("dd", "", text)]),
  );
}

/** @param {MisereValue} value */
function valueParts({ value, nim_value, genus }) {
  const [normal, exponents] = genus.split("^");
  const form =
    value.length > LONGEST_FORM ? `${value.slice(0, LONGEST_FORM)}… (${counted(value.length, "character")})` : value;
  /** @type {(figure: (HTMLElement | string)[], gloss: string) => HTMLElement} */
  const glossed = (figure, gloss) => html("span", "", figure, html("span", "quiet", ` ${gloss}`));
  return [
    terms([
      ["Canonical form", glossed([html("code", "", form)], "is the simplest equal game; brackets list options.")],
      ["Nim value", glossed([String(nim_value)], "is the Nim heap beside which whoever starts loses.")],
      [
        "Genus",
        glossed(
          [normal, html("sup", "", exponents)],
          "is the value under normal play, and then the nim values beside more and more heaps of two.",
        ),
      ],
    ]),
  ];
}

/** @param {Quotient} quotient */
function heapTable({ images, period, losing }) {
  const columns = period && period.length <= COLUMNS ? period.length * Math.floor(COLUMNS / period.length) : 10;
  const end = period ? Math.ceil((period.start + period.length) / columns) * columns : images.length;
  const shown = Math.min(end, Math.ceil(MOST_LISTED / columns) * columns);
  /** @param {number} heap */
  const cell = (heap) => {
    const image = images[period && heap > period.start ? period.start + ((heap - period.start) % period.length) : heap];
    return html("td", losing.includes(image) ? "lost" : "", heap < shown && word(image));
  };
  const offsets = [...Array(Math.min(columns, shown)).keys()];
  const rows = [...Array(Math.ceil(shown / columns)).keys()].map((row) =>
    html(
      "tr",
      "",
      html("th", { scope: "row" }, String(row * columns)),
      offsets.map((offset) => cell(row * columns + offset)),
    ),
  );
  const heading = ["heap", ...offsets.map((offset) => `+${offset}`)].map((text) => html("th", { scope: "col" }, text));
  const rest = shown < end ? `, up to heap ${shown - 1}` : period ? ", and so on by the period" : "";
  const caption = html("caption", "quiet", `Each heap’s image${rest}. Those in the P-portion are bold.`);
  const table = html("table", "", caption, html("tr", "", heading), rows);
  return html("div", { class: "images", tabindex: 0, role: "region", "aria-label": "Images" }, table);
}

/** @param {Quotient} quotient */
function quotientParts(quotient) {
  const { extent, order, p_portion, period, generators, relations, losing, components, images, reason } = quotient;
  /** @param {number} number */
  const named = (number) => (components ? html("code", "", components[number]) : `heap ${number}`);
  /** @type {(left: HTMLElement | string, right: HTMLElement | string) => HTMLElement} */
  const equation = (left, right) => html("span", "", left, " = ", right);
  return [
    html(
      "p",
      "",
      `The quotient of ${extent} has order ${order}, with ${p_portion} in the P-portion.`,
      period && ` The images repeat with period ${period.length} from heap ${period.start}.`,
    ),
    reason && html("p", "setback", `The rest is unknown, since ${reason}.`),
    html(
      "p",
      "quiet",
      "Multiply the images of a sum’s parts. Whoever starts loses if the product is in the P-portion.",
    ),
    terms([
      ["Generators", list(generators.map(({ name, component }) => equation(word(name), named(component))))],
      ["Relations", list(relations.map(([left, right]) => equation(word(left), word(right))))],
      ["P-portion", list(losing.map(word))],
    ]),
    components
      ? terms([["Images", list(images.map((image, number) => equation(word(image), named(number))))]])
      : heapTable(quotient),
  ];
}

/**
 * A card that is filled with a checked answer. That is first tried only briefly.
 * @param {string} title
 * @param {(patience?: number) => Promise<{parts: ReturnType<typeof quotientParts>, file: Blob}>} find
 * @param {string} name That of the proof's file.
 * @param {AbortSignal} signal
 */
function card(title, find, name, signal) {
  const element = html("section", "card misere");
  const heading = html("h2", "", title);
  /** @param {number} [patience] */
  const show = async (patience) => {
    try {
      fill(element, heading, html("p", "quiet", "Working…"));
      const { parts, file } = await find(patience);
      const accepted = html("span", "", html("span", "seal"), "The checker accepted the proof");
      const save = button("Download the proof", () => download(file, name));
      fill(element, heading, parts, html("p", "row", accepted, save));
    } catch (error) {
      if (signal.aborted) return;
      const again = () => show();
      const isLate = patience && error instanceof Unknown && error.isLate;
      const late = html("p", "row quiet", "This takes longer.", button("Go on", again));
      fill(element, heading, isLate ? late : setback(error, again));
    }
  };
  show(PATIENCE);
  return element;
}

/**
 * @param {Address} address
 * @param {AbortSignal} signal
 */
export function misereView(address, signal) {
  /** @param {number} [patience] */
  const findValue = async (patience) => {
    const { result, file } = await askWithFile("misere", { ...address, patience }, signal);
    return { parts: valueParts(result), file };
  };
  /** @param {number} [patience] */
  const findQuotient = async (patience) => {
    const { result, file } = await askWithFile("quotient", { ...address, patience }, signal);
    return { parts: quotientParts(result), file };
  };
  const name = fileName(address);
  return [
    card("The value when whoever has no move wins", findValue, `${name}-misere.proof`, signal),
    card("The misère quotient", findQuotient, `${name}-quotient.proof`, signal),
  ];
}
