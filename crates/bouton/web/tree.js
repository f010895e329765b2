// The winner's strategy, unfolded a branch at a time: every move of the loser's, and one answer to the chosen one. In a
// draw it is the starter's.

import { miniature } from "./board.js";
import { badge, button, counted, fill, html, setback, who } from "./dom.js";
import { isOver } from "./play.js";

/** @import { Made } from "./draw.js" */
/** @import { Move, Player, Source, Turn } from "./types.js" */
/** @typedef {(Made & {name: string})[]} Path */

const FIRST_BRANCHES = 36;

/**
 * The listed moves of a turn, or else one of those that must be typed.
 * @param {Turn} turn
 * @returns {Move[]}
 */
function listed({ moves, example }) {
  return moves.length === 0 && example && !example.endsWith("..") ? [{ name: example }] : moves;
}

export class Tree {
  #levels = html("ol", { class: "tree", "aria-label": "The strategy tree" });
  /** The tree never scrolls by itself, which would move it from under the pointer. This button does. */
  #onward = button("↓ It goes on below", () => this.#showEnd(), { class: "below-fold", inert: true });
  #watcher = new IntersectionObserver((entries) => {
    const [{ isIntersecting, boundingClientRect }] = entries.slice(-1);
    this.#onward.inert = isIntersecting || boundingClientRect.top <= 0;
  });
  element = html("div", "unfolding", this.#levels, this.#onward);
  #work = new AbortController();
  #source;
  #onChange;
  /** @type {Player | undefined} Whose strategy it is. */
  #player;
  /** The choices that are still to be unfolded. */
  #script;

  /**
   * @param {Source} source
   * @param {{choices?: string[], onChange?: (choices: string[]) => void}} options The choices are the moves that the
   *   strategy answers.
   */
  constructor(source, { choices = [], onChange } = {}) {
    this.#source = source;
    this.#script = [...choices];
    this.#onChange = onChange;
    this.#unfold([]);
  }

  stop() {
    this.#work.abort();
  }

  #showEnd() {
    const last = this.#levels.lastElementChild;
    last?.querySelector("button")?.focus({ preventScroll: true });
    (last?.previousElementSibling ?? last)?.scrollIntoView();
  }

  /** A page that grew shorter would scroll up, so the tree keeps as much of its height as is in the window. */
  #keepHeight() {
    const { top, height } = this.#levels.getBoundingClientRect();
    this.#levels.style.minHeight = `${Math.max(0, Math.min(height, innerHeight - top))}px`;
  }

  /**
   * Shows the turn after a line of play, in place of whatever was unfolded from there.
   * @param {Path} path
   */
  async #unfold(path) {
    this.stop();
    this.#work = new AbortController();
    const { signal } = this.#work;
    const level = html("li", "level", html("p", "quiet", "Unfolding…"));
    this.#keepHeight();
    for (const later of [...this.#levels.children].slice(path.length)) later.remove();
    this.#levels.append(level);
    this.#watcher.disconnect();
    this.#onward.inert = true;
    const choices = path.filter(({ by }) => by !== this.#player).map(({ name }) => name);
    if (choices.length > 0) {
      this.#watcher.observe(level);
      this.#onChange?.([...choices, ...this.#script]);
    }
    try {
      const line = path.map(({ name }) => name);
      const [turn, { winner, best, kind }] = await Promise.all([
        this.#source.look(line, signal),
        this.#source.judge(line, signal),
      ]);
      signal.throwIfAborted();
      if (path.length === 0) this.#player = winner === "draw" ? turn.mover : winner;
      if (isOver(turn)) {
        this.#script = [];
        level.className = "level leaf";
        const end = html("div", "branch", miniature({ panels: turn.board, made: path }));
        const result = winner === "draw" ? ["A draw."] : [who(winner), " has won."];
        fill(level, html("div", "caption", html("p", "", result)), html("div", "branches", end));
        return;
      }
      const isAnswer = this.#player === turn.mover && best !== null;
      const moves = isAnswer ? [turn.moves.find(({ name }) => name === best) ?? { name: best }] : listed(turn);
      const choice = turn.more ? " has too many moves to list" : ` has ${counted(moves.length, "move")}`;
      const verb = isAnswer ? (path.length > 0 ? " answers" : " opens") : choice;
      const caption = html(
        "div",
        "caption",
        html("p", "", who(turn.mover), verb),
        badge(kind),
        turn.memory && html("p", "quiet", turn.memory),
      );
      const branches = html("div", "branches");
      this.#branch(branches, turn, path, moves, FIRST_BRANCHES);
      fill(level, caption, branches, !isAnswer && turn.more && this.#typedBranch(branches, turn, path));
      if (!isAnswer) this.#follow(branches, turn, path, moves);
      else if (!turn.circling) branches.querySelector("button")?.click();
    } catch (error) {
      this.#script = [];
      if (!signal.aborted)
        fill(
          level,
          setback(error, () => this.#unfold(path)),
        );
    }
  }

  /**
   * Makes the next choice of the script, if there is one.
   * @param {HTMLElement} branches
   * @param {Turn} turn
   * @param {Path} path
   * @param {Move[]} moves
   */
  #follow(branches, turn, path, moves) {
    const name = this.#script.shift();
    if (name === undefined) return;
    const index = moves.findIndex((move) => move.name === name);
    if (index >= FIRST_BRANCHES) this.#branch(branches, turn, path, moves, index + 1);
    if (index >= 0) branches.querySelectorAll("button")[index].click();
    else this.#unfold([...path, { name, by: turn.mover }]);
  }

  /**
   * A field for the moves that are not listed.
   * @param {HTMLElement} branches
   * @param {Turn} turn
   * @param {Path} path
   */
  #typedBranch(branches, turn, path) {
    const field = html("input", {
      "aria-label": "A move to unfold",
      placeholder: "Type a move",
      autocapitalize: "off",
    });
    const form = html("form", "typed", field, html("button", "", "Unfold"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      for (const card of branches.querySelectorAll(".branch")) card.setAttribute("aria-expanded", "false");
      this.#unfold([...path, { name: field.value.trim(), by: turn.mover }]);
    });
    return form;
  }

  /**
   * @param {HTMLElement} branches
   * @param {Turn} turn
   * @param {Path} path
   * @param {Move[]} moves
   * @param {number} most
   */
  #branch(branches, turn, path, moves, most) {
    const cards = moves.slice(0, most).map((move) => {
      const board = miniature({ panels: turn.board, made: path, shown: [move], look: `by-${turn.mover}` });
      const choose = () => {
        for (const other of cards) other.setAttribute("aria-expanded", String(other === card));
        this.#unfold([...path, { ...move, by: turn.mover }]);
      };
      const card = button([board, html("code", "", move.name)], choose, { class: "branch", "aria-expanded": "false" });
      return card;
    });
    const more = () => this.#branch(branches, turn, path, moves, 4 * most);
    fill(branches, cards, moves.length > most && button(`${moves.length - most} more`, more));
  }
}
