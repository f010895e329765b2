// The first view: games to begin with.

import { link } from "./address.js";
import { miniature } from "./board.js";
import { fill, html, setback } from "./dom.js";
import { SAMPLE_RULES, suggest } from "./form.js";
import { rulesOf } from "./play.js";
import { ask } from "./server.js";

/** @import { Address } from "./address.js" */
/** @import { Turn } from "./types.js" */

const SHELVES = ["Boards", "Heaps and sums", "Goals and connections", "Graphs", "Endless games"];

/** @typedef {Address & {shelf?: string, title?: string, blurb?: string}} Exhibit */

/**
 * What the gallery shows besides the games of the catalogue.
 * @type {Exhibit[]}
 */
const EXHIBITS = [
  {
    shelf: "Boards",
    position: "@my.rules x.../..../...o",
    rules: SAMPLE_RULES,
    title: "Your own game",
    blurb: "Write its moves in a few lines, and play it at once, with the same proofs.",
  },
  {
    shelf: "Goals and connections",
    position: "@my.rules 3x3",
    rules:
      "name three-loses\nleft  . -> x\nright . -> o\nleft  loses xxx eight-directions\nright loses ooo eight-directions\nstuck draws\n",
    title: "Your own goal",
    blurb: "Say what wins, what loses and what is a draw. Here three in a line loses.",
  },
  {
    shelf: "Heaps and sums",
    position: "@my.rules x../.../..o + {1|-1}",
    rules: SAMPLE_RULES,
    title: "A sum",
    blurb: "Two games side by side. A move is a move in one of them.",
  },
  {
    shelf: "Endless games",
    arena: "left  hub -> a, b\nright a -> hub\nright b -> hub\n",
    win: "inf(a) & inf(b)",
    title: "A win that needs memory",
    blurb: "Left must visit both spokes for ever, so she has to remember which she owes.",
  },
  {
    shelf: "Endless games",
    arena:
      "vertex idle right -> busy {ask}, idle\nvertex busy left -> idle {grant}, idle {refuse}, down\nvertex down right -> down {fault}\n",
    win: "(fin(ask) | inf(grant)) & fin(fault)",
    title: "Owners and colours",
    blurb: "Each vertex says who moves. If Right asks again and again, Left must grant again and again.",
  },
  {
    shelf: "Endless games",
    arena: "left  a -> b, c\nright b -> a, d\nright c -> e\nleft  d -> b, c\n",
    title: "A draw",
    blurb: "Each player can keep play going for ever, and loses by leaving the loop at the wrong time.",
  },
  {
    shelf: "Endless games",
    arena: "parity 4;\n0 2 0 1,2;\n1 1 1 0,3;\n2 3 1 2,3;\n3 4 0 1,2;\n",
    blurb: "The highest priority that recurs decides: even for Left, odd for Right.",
  },
  {
    shelf: "Endless games",
    position: "@my.rules TT..FF",
    rules:
      "name backsliding-toads\nleft  T. -> .T\nleft  .T -> T.\nleft  TF. -> .FT\nright .F -> F.\nright F. -> .F\nright .TF -> FT.\n",
    title: "Backsliding toads",
    blurb: "Toads and frogs may also step back, so positions can repeat.",
  },
];

/**
 * A game of the catalogue is shelved by what it looks like, and by how it ends.
 * @param {Turn} turn
 */
function shelfOf({ board: [{ shape }], goal, endless }) {
  if (goal) return "Goals and connections";
  if (endless) return "Endless games";
  if (shape.kind === "heaps") return "Heaps and sums";
  return shape.kind === "graph" ? "Graphs" : "Boards";
}

/**
 * @param {Exhibit} exhibit
 * @param {Turn} turn
 */
function card(exhibit, turn) {
  const { title = turn.board[0].shape.game.title, blurb = rulesOf(turn), shelf = shelfOf(turn), ...address } = exhibit;
  // An empty board says little without a piece on it.
  const sample = turn.moves.length > 5 ? 5 : turn.moves.length >> 1;
  const shown = turn.board[0].marks.every((mark) => mark === "empty") ? turn.moves.slice(sample, sample + 1) : [];
  const parts = [
    miniature({ panels: turn.board, shown, look: "by-left" }),
    html("h3", "", title),
    html("p", "quiet", blurb),
  ];
  return { shelf, element: html("a", { class: "game", href: link(address) }, parts) };
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
export async function showGallery(main, signal) {
  try {
    const positions = await ask("showcases", {}, signal);
    suggest(positions.reduce((shortest, next) => (next.length < shortest.length ? next : shortest)));
    const exhibits = [...positions.map((position) => ({ position })), ...EXHIBITS];
    const turns = await ask("gallery", exhibits, signal);
    const cards = exhibits.map((exhibit, index) => card(exhibit, turns[index]));
    const shelves = SHELVES.map((name) => {
      const games = cards.filter(({ shelf }) => shelf === name).map(({ element }) => element);
      return html("section", "shelf", html("h2", "", name), html("div", "games", games));
    });
    fill(main, shelves);
  } catch (error) {
    if (!signal.aborted)
      fill(
        main,
        setback(error, () => showGallery(main, signal)),
      );
  }
}
