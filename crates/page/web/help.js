// The help on notation, and the tour.

import { link } from "./address.js";
import { badge, fill, html, KINDS, keepingFocus, withCode } from "./dom.js";
import { SYMBOLS } from "./value.js";

/** @import { Address } from "./address.js" */
/** @import { Child } from "./dom.js" */
/** @import { Kind } from "./types.js" */

const POSITIONS = [
  ["domineering 3x4", "A game’s name, and a board of 3 rows and 4 columns."],
  [
    "clobber xo./#ox",
    "A board row by row, joined by `/`. Left has `x` and Right `o`; `.` is empty and `#` is blocked.",
  ],
  ["nim 3 5 7", "Heaps, by their sizes."],
  ["snort a-b,b-c", "A graph, by its edges."],
  ["cram 2x3 + nim 2", "A sum: each move is made in one of its games."],
  ["toads T.F - nim 1", "After a minus sign, Left and Right exchange their moves."],
  ["@my.rules x../..o", "A board under rules that you type."],
];

const MOVES = [
  ["b2-b3", "The cells that change. Columns have letters, and row 1 is at the top."],
  ["7->4", "A heap of 7 becomes one of 4. In `7->4+2` it is split as well."],
  ["2:b2-b3", "A move in the second game of a sum. Each Nim heap counts as a game."],
];

const RESULTS = [
  ["L", "Left wins, whoever starts. The value is above 0."],
  ["R", "Right wins, whoever starts. The value is below 0."],
  ["N", "The next player wins: whoever starts. The value is neither above 0, nor below it, nor equal to it."],
  ["P", "The previous player wins: whoever does not start. The value is 0."],
];

/** @param {string} text */
const code = (text) => html("code", "", text);
/** @param {string} position */
const example = (position) => html("a", { href: link({ position }) }, code(position));

/**
 * @param {string} title
 * @param {string} lead
 * @param {string[][]} rows
 * @param {(term: string) => Child} show
 */
function topic(title, lead, rows, show) {
  const entries = rows.flatMap(([term, text]) => [html("dt", "", show(term)), html("dd", "", withCode(text))]);
  return html("section", "card", html("h2", "", title), html("p", "", withCode(lead)), html("dl", "", entries));
}

/** @type {(Address & {title: string, text: string})[]} */
const TOUR = [
  {
    title: "Who wins?",
    text: "Left places upright dominoes, and Right lays them across. Whoever has no room loses. Bouton says who wins if both play perfectly, and marks the winning moves in green. Click a cell to block it, and see if the answer changes.",
    position: "domineering 3x3",
  },
  {
    title: "Try to be the exception",
    text: "You have the losing side. Click where your domino is to go. Whatever you try, Bouton has an answer.",
    position: "domineering 3x3",
    view: "play",
  },
  {
    title: "A strategy",
    text: "To have a win is to have one good answer to every move of the other’s. Choose each of Right’s moves in turn, and you have seen every way that this game can go.",
    position: "domineering 3x3",
    view: "strategy",
  },
  {
    title: "A value",
    text: "A value says more than who wins: it says by how much. Here are two boards, each worth half a move to Left, and a strip that is worth one move to Right. Values add, so the sum is 0, and whoever starts loses. Change a board, and watch the value below it.",
    position: "domineering .#/.#/.. + domineering .#/.#/.. + domineering 1x2",
  },
  {
    title: "A proof, and a forgery",
    text: "You need not trust the solver. This is its proof that whoever starts wins. Change `left starts, left wins` to `left starts, right wins`, or alter a step, and ask the checker. Can you make it accept something false?",
    position: "domineering 2x3",
    view: "proof",
  },
];

/** @param {number} step From 1. */
export function tourLink(step) {
  const { position, view } = TOUR[step - 1];
  return link({ position, view, tour: String(step) });
}

export const tourBar = html("aside", { class: "card tour", "aria-label": "The tour", hidden: true });

/** @param {Address} address */
export function showTour(address) {
  const step = Number(address.tour);
  const stop = TOUR[step - 1];
  tourBar.hidden = !stop;
  if (!stop) return;
  const isLast = step === TOUR.length;
  const onward = { class: "button primary", href: isLast ? "#" : tourLink(step + 1), "data-key": "onward" };
  const links = [
    html("a", onward, isLast ? "Pick a game" : "Next"),
    step > 1 && html("a", { class: "button", href: tourLink(step - 1), "data-key": "back" }, "Back"),
    html("a", { href: link({ ...address, tour: undefined, line: [] }) }, "Leave the tour"),
  ];
  const title = html("h2", "", `${step} of ${TOUR.length}: ${stop.title}`);
  keepingFocus(tourBar, () => fill(tourBar, html("div", "row", links), title, html("p", "", withCode(stop.text))), "a");
}

export const helpView = html(
  "section",
  "manual",
  html("h1", "", "How to read and write games"),
  html(
    "p",
    "lead",
    "Two players, Left and Right, take turns, with no luck and nothing hidden. Unless a game has a goal, whoever has no move loses; under misère play, that player wins. If this is new to you, ",
    html("a", { href: tourLink(1) }, "take the tour"),
    ".",
  ),
  topic("Positions", "Type one into the field, or choose an example.", POSITIONS, example),
  topic("Moves", "A move is named by what it changes.", MOVES, code),
  topic("Outcomes", "An outcome says who wins if both play perfectly.", RESULTS, code),
  topic(
    "Values",
    "Games of equal value can stand for each other in any sum, and the value of a sum is the sum of the values. Symbols side by side are added: `1^*` is `1 + ^ + *`.",
    SYMBOLS.map((symbol) => [symbol.example, symbol.meaning]),
    example,
  ),
  topic(
    "Turns",
    "In Play and Strategy, a label says whether the choice matters.",
    Object.entries(KINDS).filter(([kind]) => kind !== "none"),
    (kind) => badge(/** @type {Kind} */ (kind)),
  ),
);
