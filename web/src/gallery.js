// The first view: games to begin with.

import { link } from "./address.js";
import { miniature } from "./board.js";
import { fill, html, setback } from "./dom.js";
import { SAMPLE_RULES } from "./form.js";
import { rulesOf } from "./play.js";
import { ask } from "./server.js";

/** @import { Address } from "./address.js" */

/** @type {[string, (Address & {title?: string, blurb?: string})[]][]} */
const SHELVES = [
  [
    "Boards",
    [
      { position: "domineering 4x4" },
      { position: "clobber 3x4" },
      { position: "cram 4x5" },
      { position: "toads TTT..FFF" },
      { position: "amazons x.../.#../...o" },
      { position: "konane xoxo/o..x/xoxo/oxox" },
      { position: "nogo x.../..../..o." },
      {
        position: "@my.rules x.../..../...o",
        rules: SAMPLE_RULES,
        title: "Your own game",
        blurb: "Write its moves in a few lines, and play it at once, with the same proofs.",
      },
    ],
  ],
  [
    "Heaps and sums",
    [
      { position: "nim 3 5 7" },
      { position: "kayles 9 4" },
      { position: "wythoff 9 6" },
      {
        position: "domineering 3x3 + nim 2",
        title: "A sum",
        blurb: "Two games side by side. A move is a move in one of them.",
      },
    ],
  ],
  [
    "Connections",
    [
      { position: "hex 4x4" },
      { position: "bridgit 3" },
      { position: "link A-1,A-2,1-2,1-B,2-B" },
      { position: "point A-1,A-2,1-3,1-4,2-4,2-5,3-B,4-B,5-B" },
    ],
  ],
  [
    "Graphs",
    [
      { position: "hackenbush 0-1:blue,1-2:red,1-3:blue,0-4:red,4-5,5-6:red,4-7:blue" },
      { position: "geography a-b,b-c,c-a,c-d,d-e,e-f,f-g,g-d,b-h from a" },
      { position: "snort a-b,b-c,c-d,d-e,e-f,f-a,a-c" },
      { position: "col a-b,b-c,c-d,d-e,e-a,b-e" },
    ],
  ],
  [
    "Endless games",
    [
      {
        arena: "left  hub -> a, b\nright a -> hub\nright b -> hub\n",
        win: "inf(a) & inf(b)",
        title: "A win that needs memory",
        blurb: "Left must visit both spokes for ever, so she has to remember which she owes.",
      },
      {
        arena: "left  a -> b, c\nright b -> a, d\nright c -> e\nleft  d -> b, c\n",
        title: "A draw",
        blurb: "Each player can keep play going for ever, and loses by leaving the loop at the wrong time.",
      },
      {
        arena: "parity 4;\n0 2 0 1,2;\n1 1 1 0,3;\n2 3 1 2,3;\n3 4 0 1,2;\n",
        blurb: "The highest priority that recurs decides: even for Left, odd for Right.",
      },
      {
        position: "@my.rules TT..FF",
        rules:
          "name backsliding-toads\nleft  T. -> .T\nleft  .T -> T.\nleft  TF. -> .FT\nright .F -> F.\nright F. -> .F\nright .TF -> FT.\n",
        title: "Backsliding toads",
        blurb: "Toads and frogs may also step back, so positions can repeat.",
      },
    ],
  ],
];

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
export async function showGallery(main, signal) {
  try {
    const games = SHELVES.flatMap(([, shelf]) => shelf);
    const turns = await ask("gallery", games, signal);
    const shelves = SHELVES.map(([name, shelf]) => {
      const cards = shelf.map((game) => {
        const turn = turns[games.indexOf(game)];
        const { title = turn.board[0].shape.game.title, blurb = rulesOf(turn), ...address } = game;
        // An empty board says little without a piece on it.
        const shown = turn.board[0].marks.every((mark) => mark === "empty") ? turn.moves.slice(5, 6) : [];
        const parts = [
          miniature({ panels: turn.board, shown, look: "by-left" }),
          html("h3", "", title),
          html("p", "quiet", blurb),
        ];
        return html("a", { class: "game", href: link(address) }, parts);
      });
      return html("section", "shelf", html("h2", "", name), html("div", "games", cards));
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
