// The playable figure of `strategy --output FILE.html`, which answers from its table.

import { counted, fill, html, switcher, who } from "./dom.js";
import { Game } from "./play.js";
import { Tree } from "./tree.js";

/** @import { Kind, Panel, Player, Shape, Source, Turn, Winner } from "./types.js" */
/** @typedef {{position: string, misere: boolean, goal: boolean, endless: boolean, player: Player, proof: number | null, shapes: Shape[], style: string}} Heading */

/**
 * A turn with the rows that its moves lead to. Its panels name their shapes by number.
 * @typedef {Omit<Turn, "board"> & {board: (Omit<Panel, "shape"> & {shape: number})[], next: number[], kind: Kind | null, winner: Winner}} Row
 */

/**
 * @param {Heading} heading
 * @param {Row[]} rows
 * @returns {Source}
 */
function tableSource({ shapes, player, misere, goal, endless }, rows) {
  /** @param {string[]} line */
  const after = (line) =>
    line.reduce((row, name) => {
      const index = row.moves.findIndex((move) => move.name === name);
      if (index < 0) throw new Error(`“${name}” is not a move here.`);
      return rows[row.next[index]];
    }, rows[0]);
  return {
    async look(line) {
      const row = after(line);
      return {
        ...row,
        misere,
        goal,
        endless,
        board: row.board.map((panel) => ({ ...panel, shape: shapes[panel.shape] })),
      };
    },
    async judge(line) {
      const { mover, moves, next, kind, winner } = after(line);
      const isLost = winner !== mover && winner !== "draw";
      const good = moves.filter((_, index) => !isLost && rows[next[index]].winner === winner).map(({ name }) => name);
      const best = good[0] ?? null;
      return { winner, best, choice: best, kind, winning: mover === player ? null : good };
    },
  };
}

/**
 * The figure lives in a shadow root, so that its style and the article's leave each other alone.
 * @param {HTMLElement} host
 * @param {string} style
 */
export function frameOf(host, style) {
  const frame = html("div", "figure");
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(frame);
  return frame;
}

/**
 * The reader gets the losing side, or in a draw the second player's.
 * @param {HTMLElement} frame
 * @param {Source} source
 * @param {{position: string, misere: boolean, mover: Player, winner: Winner}} opening
 * @param {string} credit
 */
export function showFigure(frame, source, { position, misere, mover, winner }, credit) {
  const side = (winner === "draw" ? mover : winner) === "left" ? "right" : "left";
  const views = { play: new Game(source, { side }).element, tree: new Tree(source).element };
  const tabs = html("div");
  /** @param {"play" | "tree"} view */
  const show = (view) => {
    views.play.hidden = view !== "play";
    views.tree.hidden = view !== "tree";
    const hadFocus = tabs.matches(":focus-within");
    fill(
      tabs,
      switcher(
        "View",
        [
          ["play", "Play"],
          ["tree", "Strategy"],
        ],
        view,
        show,
      ),
    );
    if (hadFocus) tabs.querySelectorAll("button")[view === "play" ? 0 : 1].focus();
  };
  show("play");
  const ending = misere ? ", under misère play" : "";
  const result = winner === "draw" ? ["it is a draw"] : [who(winner), " wins"];
  const claim = html("p", "claim", "If ", who(mover), " starts, ", result, `${ending}.`);
  fill(
    frame,
    html("header", "", html("div", "", html("code", "quiet", position), claim), tabs),
    views.play,
    views.tree,
    html("p", "quiet credit", credit),
  );
}

/**
 * @param {HTMLElement} host
 * @param {Heading} heading
 * @param {Row[]} rows
 */
export function mountFigure(host, heading, rows) {
  const [{ mover, winner }] = rows;
  const what = winner === "draw" ? "The draw" : "Who wins";
  const proof =
    heading.proof === null
      ? `${what} was not checked.`
      : `${what} was proved in ${counted(heading.proof, "step")}, and checked.`;
  const credit = `${proof} Bouton answers from a table of ${counted(rows.length, "row")}.`;
  showFigure(frameOf(host, heading.style), tableSource(heading, rows), { ...heading, mover, winner }, credit);
}
