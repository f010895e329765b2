// Who wins and by which moves, the proof and the value, beside a board that can be edited.

import { go, link, readAddress } from "./address.js";
import { Board, numbersOf } from "./board.js";
import { button, counted, fill, html, keepingFocus, setback, steady, whenReleased, who, withCode } from "./dom.js";
import { showMistake } from "./form.js";
import { briefing, chips } from "./play.js";
import { ask, askWithFile, download, fileName, Refused, Unknown } from "./server.js";
import { size } from "./task.js";
import { OUTCOMES, valueCard } from "./value.js";

/** @import { Address } from "./address.js" */
/** @import { Answer, Move, Player, Turn } from "./types.js" */

/** Milliseconds spent on the winning moves and on the value, unless the user asks for more. */
const PATIENCE = 2500;

const board = new Board();
const [tools, side, below] = [steady(html("div", "tools")), html("section", "side"), html("div", "below")];
const rules = html("dl", "rules");
const trouble = html("div", "trouble");
export const verdictView = html(
  "div",
  "",
  html("div", "split verdict", html("section", "stage", tools, board.element, trouble, rules), side),
  below,
);

/** The last answer, which serves again when only the starter or the view has changed. */
let solved = { key: "", reply: /** @type {{result: Answer, file: Blob} | undefined} */ (undefined) };

/** @param {number} seconds */
const duration = (seconds) =>
  seconds >= 1 ? `${seconds.toFixed(1)}\u00a0s` : `${(seconds * 1000).toFixed(1)}\u00a0ms`;

/**
 * @param {Answer} answer
 * @param {Turn} turn
 */
function headline({ left, right }, { owned }) {
  if (owned) return [who(left.winner), " wins from here."];
  if (left.winner === right.winner)
    return left.winner === "draw" ? ["A draw, whoever starts."] : [who(left.winner), " wins, whoever starts."];
  if (left.winner === "draw" || right.winner === "draw") return ["It depends on who starts."];
  return [left.winner === "left" ? "Whoever starts wins." : "Whoever starts loses."];
}

/**
 * @param {Answer} answer
 * @param {Player} starter
 */
function sentence(answer, starter) {
  const { winner, best } = answer[starter];
  const result = winner === "draw" ? ["it is a draw"] : [who(winner), " wins"];
  return html(
    "li",
    "",
    "If ",
    who(starter),
    " starts, ",
    result,
    best !== null && [", by ", html("code", "", best)],
    ".",
  );
}

/**
 * @param {Address} address
 * @param {{result: Answer, file: Blob}} reply
 * @param {AbortSignal} signal
 */
function proofCard(address, { result: { proof, seconds }, file }, signal) {
  const failure = html("div");
  const asText = async () => {
    try {
      fill(failure);
      download((await askWithFile("show", file, signal)).file, `${fileName(address)}.txt`);
    } catch (error) {
      fill(failure, setback(error, asText));
    }
  };
  const lemmas =
    proof.lemmas.length > 0
      ? `It uses ${proof.lemmas.length > 1 ? "the lemmas" : "the lemma"} ${proof.lemmas.join(", ")}.`
      : "It uses no lemma.";
  return html(
    "div",
    "card proof accepted",
    html("h3", "", html("span", "seal"), "The checker accepted the proof"),
    html(
      "p",
      "",
      `${counted(proof.steps, "step")} in ${size(proof.bytes)}, checked in ${duration(proof.check_seconds)}.`,
    ),
    html("p", "quiet", `${lemmas} ${duration(seconds)} in all.`),
    html(
      "div",
      "row",
      button("Download the proof", () => download(file, `${fileName(address)}.proof`)),
      button("As text", asText),
    ),
    failure,
  );
}

/**
 * Fills a place with something that may take long, and that is first tried only briefly.
 * @param {HTMLElement} place
 * @param {string} what
 * @param {(patience?: number) => Promise<void>} find
 * @param {AbortSignal} signal
 * @param {number | undefined} patience
 */
async function extra(place, what, find, signal, patience) {
  const insist = () => extra(place, what, find, signal, undefined);
  try {
    fill(place, html("p", "quiet", `Finding ${what}…`));
    await find(patience);
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof Refused) fill(place, html("p", "quiet", withCode(`${error.sentence}.`)));
    else if (patience && error instanceof Unknown && error.isLate)
      fill(place, html("p", "row quiet", `Finding ${what} takes longer.`, button("Go on", insist)));
    else fill(place, setback(error, insist));
  }
}

/** The edits that have been asked for and not yet made. Each applies to what the one before it leaves. */
const edits = /** @type {object[]} */ ([]);
/** The address that the last edit led to. */
let editedTo = "";

/** @param {object} change */
async function edit(change) {
  if (edits.push(change) > 1) return;
  fill(trouble);
  try {
    while (edits.length > 0) {
      const before = location.hash;
      const edited = await ask("edit", { ...readAddress(), ...edits[0] }, new AbortController().signal);
      if (location.hash !== before) return;
      go({ ...edited, as: undefined });
      editedTo = location.hash;
      edits.shift();
    }
  } catch (error) {
    if (error instanceof Refused) showMistake(error);
    else
      fill(
        trouble,
        setback(error, () => edit(change)),
      );
  } finally {
    edits.length = 0;
  }
}

/**
 * The buttons that change the size of each game.
 * @param {Turn} turn
 */
function steppers({ board: panels, tools = [] }) {
  const numbers = panels.length > 1 ? numbersOf(panels) : [];
  return tools.flatMap((tool, panel) => {
    if (!tool || tool.sizes.length === 0) return [];
    const number = numbers[panel];
    const pairs = tool.sizes.map((name) => {
      const [fewer, more] = ["Fewer", "More"].map((word, more) =>
        button("−+"[more], () => edit({ panel, size: name, more: more === 1 }), {
          "aria-label": `${word} ${name}${number ? ` in game ${number}` : ""}`,
          "data-key": `${word} ${name} ${panel}`,
        }),
      );
      return html("div", "stepper", fewer, name, more);
    });
    const owner = number && html("span", "owner", `${number}: ${panels[panel].shape.game.title}`);
    return [html("div", "sizes", owner, pairs)];
  });
}

/**
 * @param {Address} address
 * @param {Turn} turn
 */
function showTools(address, turn) {
  const help = html("span", "quiet", [...new Set(turn.tools?.map((tool) => tool?.click))].join(" "));
  whenReleased(tools, () => keepingFocus(tools, () => fill(tools, steppers(turn), help)));
  fill(rules, briefing(turn));
  fill(trouble);
  const [{ shape }] = turn.board;
  // An arena's arrows are changed in its text.
  const spots =
    address.arena !== undefined && shape.kind === "graph" ? shape.vertices.length : Number.POSITIVE_INFINITY;
  /** @type {(panels: Turn["board"], shown?: Move[], look?: string) => void} */
  return (panels, shown, look) =>
    board.show({
      panels,
      shown,
      look,
      edited: location.hash === editedTo,
      editable: (panel, spot) => Boolean(turn.tools?.[panel]) && spot < spots,
      onEdit: (panel, spot) => edit({ panel, spot }),
    });
}

/**
 * @param {Address} address
 * @param {Turn} turn
 * @param {AbortSignal} signal
 */
export async function showVerdict(address, turn, signal) {
  const draw = showTools(address, turn);
  draw(turn.board);
  fill(side, html("div", "status", html("h2", "quiet", "Solving…")));
  fill(below);
  const key = link({ ...address, view: undefined, tour: undefined, first: undefined, as: undefined, line: [] });
  try {
    if (solved.key !== key) solved = { key, reply: await askWithFile("solve", address, signal) };
  } catch (error) {
    const again = () => showVerdict(address, turn, signal);
    if (!signal.aborted) fill(side, html("div", "status", html("h2", "", "No verdict"), setback(error, again)));
    return;
  }
  if (!solved.reply) return;
  const answer = solved.reply.result;
  const { winner, best, board: certified } = answer[turn.mover];
  const [winning, value] = [html("div", "winning"), html("div", "card valuation")];
  const outcome =
    answer.outcome && html("p", "eyebrow", `Outcome ${answer.outcome}`, html("span", "", OUTCOMES[answer.outcome]));
  const invitation = winner === "draw" ? "Play it out" : "Try to be the exception";
  fill(
    side,
    html("div", { class: "status", role: "status" }, outcome, html("h2", "", headline(answer, turn))),
    html(
      "ul",
      "verdicts",
      turn.owned ? sentence(answer, turn.mover) : [sentence(answer, "left"), sentence(answer, "right")],
      answer.facts?.map((fact) => html("li", "quiet", fact)),
    ),
    html(
      "a",
      { class: "button primary", href: link({ ...address, view: "play", as: undefined, line: [] }) },
      invitation,
    ),
    proofCard(address, solved.reply, signal),
    winning,
  );
  /** @param {string[]} names */
  const movesOf = (names) => names.map((name) => turn.moves.find((move) => move.name === name) ?? { name });
  const [adjective, look] = winner === "draw" ? ["drawing", "draw"] : ["winning", "win"];
  draw(certified ?? turn.board, movesOf(best === null ? [] : [best]), look);
  if (turn.valued) fill(below, value);
  /** @param {number} [patience] */
  const findMoves = async (patience) => {
    const moves = movesOf(await ask("winning", { ...address, patience }, signal));
    const title = html(
      "h3",
      "",
      who(turn.mover),
      moves.length === 1 ? `’s only ${adjective} move` : `’s ${moves.length} ${adjective} moves`,
    );
    draw(certified ?? turn.board, moves, look);
    fill(
      winning,
      title,
      chips(moves, board, ({ name }) => go({ view: "play", as: turn.mover, line: [name] })),
    );
  };
  /** @param {number} [patience] */
  const findValue = async (patience) =>
    fill(value, valueCard(await ask("value", { ...address, patience }, signal), answer.outcome));
  const isLost = winner !== turn.mover && winner !== "draw";
  await Promise.all([
    !isLost && best !== null && extra(winning, `every ${adjective} move`, findMoves, signal, PATIENCE),
    turn.valued && extra(value, "the value", findValue, signal, PATIENCE),
  ]);
}
