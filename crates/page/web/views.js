// The views of a game, under their tabs.

import { go, link, note, readAddress } from "./address.js";
import { showProof } from "./check.js";
import { button, counted, fill, html, keepingFocus, setback, steady, switcher, whenReleased } from "./dom.js";
import { showFamily } from "./family.js";
import { showMistake } from "./form.js";
import { misereView } from "./misere.js";
import { Game } from "./play.js";
import { ask, askWithFile, download, fileName, Refused, serverSource } from "./server.js";
import { Tree } from "./tree.js";
import { showVerdict, verdictView } from "./verdict.js";

/** @import { Address } from "./address.js" */
/** @import { Player, Turn } from "./types.js" */

const VIEWS = { verdict: "Verdict", play: "Play", strategy: "Strategy", proof: "Proof", misere: "Misère" };
const COUNT_PATIENCE = 1500;

const [title, tabs, options, body] = [
  html("h1"),
  steady(html("nav", { class: "tabs", "aria-label": "Views" })),
  steady(html("div", "options")),
  html("div"),
];
const bar = html("div", "bar", title, tabs, options);

/**
 * @param {string} label
 * @param {Player | undefined} chosen
 * @param {(player: Player) => void} choose
 */
function playerSwitch(label, chosen, choose) {
  const choices = switcher(
    label,
    [
      ["left", html("span", "who left", "Left")],
      ["right", html("span", "who right", "Right")],
    ],
    chosen,
    (player) => player !== chosen && choose(player),
  );
  return html("div", "option", html("span", "quiet", label), choices);
}

/**
 * @param {Address} address
 * @param {Turn} turn
 * @param {Player} [side]
 */
function showOptions(address, turn, side) {
  const starts =
    !turn.owned && playerSwitch("Starts", address.first ?? "left", (first) => go({ first, as: undefined }));
  const you = address.view === "play" && playerSwitch("You", side, (as) => go({ as }));
  whenReleased(options, () => keepingFocus(options, () => fill(options, starts, you)));
}

/** The names of the views that the present game has. */
let offered = Object.keys(VIEWS);

/**
 * Their links hold the moves so far, so that a game outlives a look at another view.
 * @param {string} view
 */
function showTabs(view) {
  const links = Object.entries(VIEWS)
    .filter(([name]) => offered.includes(name))
    .map(([name, text]) => {
      const href = link({ ...readAddress(), view: name === "verdict" ? undefined : name });
      return html("a", { href, "aria-current": name === view && "page", "data-key": name }, text);
    });
  whenReleased(tabs, () => keepingFocus(tabs, () => fill(tabs, links)));
}

/**
 * @param {Address} address
 * @param {AbortSignal} signal
 */
function strategyView(address, signal) {
  /** @param {string[]} branch */
  const onChange = (branch) => {
    note({ branch });
    showTabs("strategy");
  };
  const tree = new Tree(serverSource(address), { choices: readAddress().branch, onChange });
  signal.addEventListener("abort", () => tree.stop());
  const [count, trouble] = [html("span", "count"), html("div")];
  const save = async () => {
    try {
      fill(trouble);
      download((await askWithFile("figure", address, signal)).file, `${fileName(address)}.html`);
    } catch (error) {
      fill(trouble, setback(error, save));
    }
  };
  const isPosition = address.arena === undefined;
  if (isPosition) {
    ask("count", { ...address, patience: COUNT_PATIENCE }, signal).then(
      ({ nodes, rows }) =>
        fill(
          count,
          ` The smallest whole tree has ${nodes} ${nodes === "1" ? "node" : "nodes"}, and fits a table of ${counted(rows, "row")}.`,
        ),
      // The tree unfolds as well without its size.
      () => {},
    );
  }
  const intro = html(
    "p",
    "quiet",
    "A win is one answer to each move of the loser’s, and in a draw the starter answers. Choose a move to unfold its branch.",
    isPosition && count,
  );
  return [html("div", "intro", intro, button("Download as a playable figure", save)), trouble, tree.element];
}

/**
 * @param {HTMLElement} main
 * @param {Address} address
 * @param {AbortSignal} signal
 */
export async function showGame(main, address, signal) {
  try {
    const opening = { ...address, line: [], branch: [] };
    const turn = await ask("look", opening, signal).catch(async (error) => {
      if (!(error instanceof Refused && (await showFamily(main, opening, signal)))) throw error;
    });
    if (!turn) return;
    offered = Object.keys(VIEWS).filter((name) => name !== "misere" || turn.impartial);
    const view = address.view && offered.includes(address.view) ? address.view : "verdict";
    title.textContent = turn.board.length > 1 ? "A sum of games" : turn.board[0].shape.game.title;
    if (turn.misere) title.append(html("small", "", " misère: whoever has no move wins"));
    showTabs(view);
    showOptions(address, turn, address.as);
    if (!main.contains(bar)) fill(main, bar, body);
    if (view === "play") {
      /** @type {(line: string[], side: Player) => void} */
      const onChange = (line, side) => {
        note({ line });
        showTabs(view);
        showOptions(address, turn, side);
      };
      const game = new Game(serverSource(address), { side: address.as, line: address.line, onChange });
      signal.addEventListener("abort", () => game.stop());
      fill(body, game.element);
    } else if (view === "strategy") {
      fill(body, strategyView(opening, signal));
    } else if (view === "misere") {
      fill(body, misereView(opening, signal));
    } else if (view === "proof") {
      await showProof(body, opening, signal);
    } else {
      if (!body.contains(verdictView)) fill(body, verdictView);
      await showVerdict(opening, turn, signal);
    }
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof Refused) showMistake(error);
    const heading = html("h1", "unseen", "No game to show");
    fill(main, heading, !(error instanceof Refused) && setback(error, () => showGame(main, address, signal)));
  }
}
