// A game against Bouton, which names the winner first.

import { Board } from "./board.js";
import { badge, button, fill, html, KINDS, keepingFocus, setback, steady, whenReleased, who } from "./dom.js";

/** @import { Judgement, Move, Player, Source, Turn } from "./types.js" */
/** @typedef {{turn: Turn, judgement?: Judgement, played?: Move}} Step */

/** Milliseconds for which Bouton waits, and then points at its move, so that one can follow the game. */
const PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 350;
const pause = () => new Promise((resume) => setTimeout(resume, PAUSE));
const MOST_CHIPS = 48;

/** @param {Turn} turn */
export const isOver = ({ moves, more }) => moves.length === 0 && !more;

/**
 * Moves as buttons, each shown on the board while it is pointed at.
 * @param {Move[]} moves
 * @param {Board} board
 * @param {(move: Move) => void} choose
 */
export function chips(moves, board, choose) {
  const buttons = moves.slice(0, MOST_CHIPS).map((move) => {
    const chip = button(move.name, () => choose(move), { class: "chip", "data-key": `move ${move.name}` });
    for (const event of ["pointerenter", "focus"]) chip.addEventListener(event, () => board.preview(move));
    for (const event of ["pointerleave", "blur"]) chip.addEventListener(event, () => board.preview());
    return chip;
  });
  const rest = moves.length - buttons.length;
  return html("div", "chips", buttons, rest > 0 && html("span", "quiet", `and ${rest.toLocaleString("en")} more`));
}

/**
 * How one moves in each game on a board.
 * @param {Turn} turn
 */
export function rulesOf({ board }) {
  const unworded = "Each move turns some cells into others, as a line of the rules allows.";
  return [...new Set(board.map(({ shape }) => shape.game.rules || unworded))].join(" ");
}

/**
 * Who plays, how they move, and how one wins.
 * @param {Turn} turn
 */
export function briefing(turn) {
  const isDrawn = turn.board.some(({ shape }) => shape.kind !== "heaps" && shape.kind !== "text");
  const order = turn.owned ? " each move at their own vertices." : " take turns.";
  const colours = isDrawn && " What is Left’s is blue and solid, and what is Right’s is orange and open.";
  const sum = turn.board.length > 1 && "Move in any one of the games. ";
  const last = turn.misere ? "Whoever has no move wins." : "Whoever has no move loses.";
  const ending = turn.goal ? "The goal in the rules decides, and not the last move." : last;
  return [
    [html("dt", "", "Players"), html("dd", "", who("left"), " and ", who("right"), order, colours)],
    [html("dt", "", "Moves"), html("dd", "", sum, rulesOf(turn))],
    [html("dt", "", "Winning"), html("dd", "", ending, turn.endless && " A play that never ends is a draw.")],
  ].flat();
}

export class Game {
  #board = new Board();
  #status = html("div", { class: "status", role: "status" });
  #choices = steady(html("div", { class: "choices", tabindex: -1 }));
  #latest = html("p", "quiet latest");
  #advice = html("div", { class: "advice", role: "status" });
  #log = html("ol", { class: "log", "aria-label": "Moves so far" });
  #typed = html("input", { "aria-label": "Your move", autocapitalize: "off" });
  #form = html("form", { class: "typed", hidden: true }, this.#typed, html("button", "", "Move"));
  #undo = button("Undo", () => this.#back(this.#lastOwn()));
  #hint = button("Hint", () => this.#showHint());
  #restart = button("Start again", () => this.#back(0));
  #rules = html("dl", "rules");
  element = html(
    "div",
    "split play",
    html("section", "stage", this.#board.element, this.#latest, this.#advice, this.#rules),
    html(
      "section",
      "side",
      html("div", "row controls", this.#undo, this.#hint, this.#restart),
      this.#status,
      this.#form,
      this.#choices,
      this.#log,
    ),
  );
  /** @type {Step[]} */
  #steps = [];
  #life = new AbortController();
  #work = new AbortController();
  #isHinting = false;
  /** Whether a move is on its way to the board. */
  #isBusy = true;
  /** @type {HTMLElement | undefined} */
  #trouble;
  #source;
  #side;
  #onChange;

  /**
   * @param {Source} source
   * @param {{side?: Player, line?: string[], onChange?: (line: string[], side: Player) => void}} options With no
   *   side, you get the losing one.
   */
  constructor(source, { side, line = [], onChange } = {}) {
    this.#source = source;
    this.#side = side;
    this.#onChange = onChange;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#isYours()) this.#advance([this.#typed.value.trim()]);
    });
    this.#advance([...line]);
  }

  stop() {
    this.#life.abort();
  }

  #line() {
    return this.#steps.flatMap(({ played }) => (played ? [played.name] : []));
  }

  #isYours() {
    const step = this.#steps.at(-1);
    return step !== undefined && !this.#isBusy && step.turn.mover === this.#side && !isOver(step.turn);
  }

  #lastOwn() {
    return this.#steps.findLastIndex(({ turn, played }) => played && turn.mover === this.#side);
  }

  /** @param {number} step */
  #back(step) {
    this.#steps.splice(step + 1);
    if (this.#steps[step]) this.#steps[step].played = undefined;
    this.#advance([]);
  }

  /**
   * Makes these moves, and then Bouton's until it is your turn.
   * @param {string[]} script
   */
  async #advance(script) {
    this.#work.abort();
    this.#work = new AbortController();
    const signal = AbortSignal.any([this.#work.signal, this.#life.signal]);
    [this.#isBusy, this.#isHinting, this.#trouble] = [true, false, undefined];
    try {
      if (this.#steps.length === 0) this.#steps.push({ turn: await this.#source.look([], signal) });
      for (;;) {
        const step = this.#steps[this.#steps.length - 1];
        signal.throwIfAborted();
        this.#render();
        if (!this.#side) {
          const { winner } = await this.#judge(step, signal);
          this.#side = winner === "draw" ? step.turn.mover : winner === "left" ? "right" : "left";
        }
        let name = script.shift();
        if (name === undefined) {
          this.#onChange?.(this.#line(), this.#side);
          if (step.turn.mover === this.#side || isOver(step.turn) || step.turn.circling) break;
          const [{ choice }] = await Promise.all([this.#judge(step, signal), pause()]);
          signal.throwIfAborted();
          this.#board.preview(step.turn.moves.find((move) => move.name === choice));
          await pause();
          name = choice ?? "";
        }
        const turn = await this.#source.look([...this.#line(), name], signal);
        signal.throwIfAborted();
        step.played = step.turn.moves.find((move) => move.name === name) ?? { name };
        this.#steps.push({ turn });
        this.#typed.value = "";
      }
      this.#isBusy = false;
      this.#render();
      // You may move meanwhile. Turns that went by unjudged get their labels last.
      for (const step of this.#steps.toReversed()) await this.#judge(step, signal);
    } catch (error) {
      if (signal.aborted) return;
      [this.#isBusy, this.#trouble] = [false, setback(error, () => this.#advance([]))];
      this.#render();
    }
  }

  /**
   * @param {Step} step
   * @param {AbortSignal} signal
   */
  async #judge(step, signal) {
    if (step.judgement) return step.judgement;
    step.judgement = await this.#source.judge(this.#line().slice(0, this.#steps.indexOf(step)), signal);
    signal.throwIfAborted();
    this.#render();
    return step.judgement;
  }

  #showHint() {
    this.#isHinting = true;
    this.#render();
  }

  /** @param {Step} step */
  #hinted({ turn, judgement }) {
    const names = this.#isHinting ? (judgement?.winning ?? [judgement?.best]).flatMap((name) => name ?? []) : [];
    return names.map((name) => turn.moves.find((move) => move.name === name) ?? { name });
  }

  /** @param {Step} step */
  #hintText(step) {
    const names = this.#hinted(step).map(({ name }) => name);
    if (!step.judgement) return "Still working that out…";
    if (names.length === 0) return "No move wins here: Bouton has an answer to each.";
    const verbs = step.judgement.winner === "draw" ? ["holds the draw", "hold the draw"] : ["wins", "win"];
    return `${names.slice(0, 6).join(", ")}${names.length > 6 ? " and more" : ""} ${verbs[names.length > 1 ? 1 : 0]}.`;
  }

  /** @param {Step} step */
  #describe(step) {
    const { turn, judgement } = step;
    const named = this.#steps[0].judgement?.winner;
    const winner = this.#steps.findLast((earlier) => earlier.judgement)?.judgement?.winner;
    const side = this.#side;
    if (!side || !winner) return [html("h2", "", this.#trouble ? "No verdict yet" : "Finding the winner…")];
    if (isOver(turn) && judgement) {
      const stake = named === "draw" ? "draw" : "win";
      const remark =
        winner !== named
          ? `The ${stake} was yours, and it slipped.`
          : winner === side || winner === "draw"
            ? `You kept the ${stake} to the end.`
            : "No exception this time.";
      const result = winner === "draw" ? ["A draw"] : [who(winner), " wins"];
      return [html("h2", "", result, winner === named ? ", as announced." : "."), html("p", "", remark)];
    }
    const isYours = turn.mover === side;
    const forecast =
      winner === "draw"
        ? ["Best play is a draw."]
        : [who(winner), winner === side ? " can force a win." : " will win."];
    const slip = named && named !== winner && "A move of yours changed the result. ";
    const kind = judgement?.kind;
    return [
      html(
        "h2",
        "",
        isOver(turn)
          ? "No move is left."
          : isYours
            ? "Your move."
            : turn.circling
              ? "Play circles for ever."
              : "Bouton’s move.",
      ),
      html("p", "", slip, "You are ", who(side), ". ", forecast),
      html("p", "quiet label-line", kind && [badge(kind), html("span", "gloss", ` ${KINDS[kind]}`)]),
    ];
  }

  /**
   * A button that is switched off hands the focus to the board.
   * @param {boolean} isYours
   */
  #enable(isYours) {
    for (const control of [this.#undo, this.#hint, this.#restart]) {
      const isOff = control === this.#hint ? !isYours : this.#lastOwn() < 0;
      if (isOff && control.matches(":focus")) this.#board.element.focus({ preventScroll: true });
      control.disabled = isOff;
    }
  }

  #render() {
    const step = this.#steps.at(-1);
    fill(this.#status, step && this.#describe(step), this.#trouble);
    if (!step) return;
    const { turn, judgement } = step;
    const isYours = this.#isYours();
    fill(
      this.#advice,
      turn.memory && html("p", "memory", "The winner’s memory: ", html("strong", "", turn.memory)),
      this.#isHinting && html("p", "hint", this.#hintText(step)),
    );
    this.#enable(isYours);
    /** @param {Move} move */
    const onMove = (move) => this.#isYours() && this.#advance([move.name]);
    /** @param {Move[]} moves */
    const onNarrow = (moves) => {
      const title = html("h3", "", moves === turn.moves ? "Your moves" : "Now click a dot, or choose");
      const list = () => fill(this.#choices, isYours && moves.length > 0 && [title, chips(moves, this.#board, onMove)]);
      whenReleased(this.#choices, () => {
        const hadFocus = this.#choices.matches(":focus-within");
        keepingFocus(this.#choices, list, ".chip");
        if (hadFocus && !this.#choices.matches(":focus-within")) this.#choices.focus({ preventScroll: true });
      });
    };
    const made = this.#steps.flatMap(({ turn, played }) =>
      played ? [{ ...played, by: turn.mover, board: turn.board }] : [],
    );
    const last = made.at(-1);
    fill(this.#latest, last && ["Last move: ", who(last.by), " ", html("code", "", last.name)]);
    const moves = isYours ? turn.moves : undefined;
    this.#board.show({
      panels: judgement?.board ?? turn.board,
      made,
      shown: this.#hinted(step),
      look: judgement?.winner === "draw" ? "draw" : "win",
      moves,
      onMove,
      onNarrow,
    });
    onNarrow(turn.moves);
    this.element.dataset.state = isYours ? "yours" : isOver(turn) && judgement ? "over" : "waiting";
    this.#typed.placeholder = turn.example ? `Type a move, such as ${turn.example}` : "Type a move";
    this.#form.hidden = !turn.more && turn.moves.length <= MOST_CHIPS;
    fill(this.#rules, briefing(turn));
    const entries = this.#steps.map(
      ({ turn, judgement, played }) =>
        played && html("li", "", who(turn.mover), html("code", "", played.name), badge(judgement?.kind)),
    );
    fill(this.#log, entries);
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
