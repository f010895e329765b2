// The three views of a game, under their tabs.

import { go, link, note } from "./address.js";
import { button, counted, fill, html, keepingFocus, setback, switcher } from "./dom.js";
import { showMistake } from "./form.js";
import { Game } from "./play.js";
import { ask, askWithFile, download, fileName, Refused, serverSource } from "./server.js";
import { Tree } from "./tree.js";
import { showVerdict, verdictView } from "./verdict.js";

/** @import { Address } from "./address.js" */
/** @import { Player, Turn } from "./types.js" */

const VIEWS = { verdict: "Verdict", play: "Play", strategy: "Strategy" };
const COUNT_PATIENCE = 1500;

const [title, tabs, options, body] = [
  html("h1"),
  html("nav", { class: "tabs", "aria-label": "Views" }),
  html("div", "options"),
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
    choose,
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
  keepingFocus(options, () =>
    fill(options, starts, address.view === "play" && playerSwitch("You", side, (as) => go({ as }))),
  );
}

/**
 * @param {Address} address
 * @param {AbortSignal} signal
 */
function strategyView(address, signal) {
  const tree = new Tree(serverSource(address));
  signal.addEventListener("abort", () => tree.stop());
  const [count, trouble] = [html("span"), html("div")];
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
    count,
  );
  return [
    html("div", "intro", intro, isPosition && button("Download as a playable figure", save)),
    trouble,
    tree.element,
  ];
}

/**
 * @param {HTMLElement} main
 * @param {Address} address
 * @param {AbortSignal} signal
 */
export async function showGame(main, address, signal) {
  try {
    const turn = await ask("look", { ...address, line: [] }, signal);
    const view = address.view && Object.hasOwn(VIEWS, address.view) ? address.view : "verdict";
    title.textContent = turn.board.length > 1 ? "A sum of games" : turn.board[0].shape.game.title;
    if (turn.misere) title.append(html("small", "", " misère: whoever has no move wins"));
    const links = Object.entries(VIEWS).map(([name, text]) => {
      const href = link({ ...address, view: name === "verdict" ? undefined : name, line: [] });
      return html("a", { href, "aria-current": name === view && "page", "data-key": name }, text);
    });
    keepingFocus(tabs, () => fill(tabs, links));
    showOptions(address, turn, address.as);
    if (!main.contains(bar)) fill(main, bar, body);
    if (view === "play") {
      /** @type {(line: string[], side: Player) => void} */
      const onChange = (line, side) => {
        note({ line });
        showOptions(address, turn, side);
      };
      const game = new Game(serverSource(address), { side: address.as, line: address.line, onChange });
      signal.addEventListener("abort", () => game.stop());
      fill(body, game.element);
    } else if (view === "strategy") {
      fill(body, strategyView(address, signal));
    } else {
      if (!body.contains(verdictView)) fill(body, verdictView);
      await showVerdict(address, turn, signal);
    }
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof Refused) showMistake(error);
    fill(main, !(error instanceof Refused) && setback(error, () => showGame(main, address, signal)));
  }
}
