// A board to look at, and to click on with mouse, touch or keyboard.

import { fill, html, keepingFocus, steady, svg, whenReleased } from "./dom.js";
import { drawKey, drawMove, drawPanel, outline } from "./draw.js";
import { distance } from "./layout.js";

/** @import { Drawn, Made } from "./draw.js" */
/** @import { Box } from "./layout.js" */
/** @import { Move, Panel, Point } from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {Panel[]} panels
 * @property {Made[]} [made] The moves so far.
 * @property {Move[]} [shown] Moves to draw over it.
 * @property {string} [look] How to draw those.
 * @property {boolean} [small]
 * @property {boolean} [edited] Whether it comes from the scene before by an edit, and so keeps its frames.
 * @property {Move[]} [moves] Moves that can be made by clicking.
 * @property {(move: Move) => void} [onMove]
 * @property {(moves: Move[]) => void} [onNarrow] Told of the moves that still fit the clicks so far.
 * @property {(panel: number, spot: number) => boolean} [editable]
 * @property {(panel: number, spot: number) => void} [onEdit]
 */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * What the names of moves call each panel: its number, or those of its Nim heaps. A single term has none.
 * @param {Panel[]} panels
 */
export function numbersOf(panels) {
  let count = 0;
  const numbers = panels.map(({ shape: { terms } }) => {
    count += terms;
    return terms > 1 ? `${count - terms + 1}–${count}` : String(count);
  });
  return count > 1 ? numbers : [];
}

/**
 * A move where one of its ways makes it. In Kayles it can be made at either end of any row of its length.
 * @param {Move} move
 * @param {number[]} way
 * @returns {Move}
 */
function madeBy({ name, on }, way) {
  if (!on) return { name };
  const shift = Math.min(...way) - Math.min(...on.ways[0]);
  return { name, on: { ...on, covers: on.covers.map((spot) => spot + shift) } };
}

/**
 * How far from the left of the window a panel's first spot is, if it is on show.
 * @param {Drawn | undefined} drawn
 */
function originOf(drawn) {
  const place = drawn?.picture.getBoundingClientRect();
  if (!drawn || !place?.width) return undefined;
  const [left, , width] = drawn.layout.box;
  return place.left - (left * place.width) / width;
}

export class Board {
  element = steady(html("div", { class: "board", tabindex: -1 }));
  /** @type {Scene} */
  #scene = { panels: [] };
  /** @type {(Drawn & {ghost: SVGGElement, targets: SVGGElement})[]} */
  #drawn = [];
  /** @type {Box[]} */
  #frames = [];
  /** The spots clicked so far towards a move. */
  #picks = { panel: 0, spots: /** @type {number[]} */ ([]) };
  /** @type {number | undefined} Where a drag began. */
  #pressed;
  /** The panel that was last clicked. */
  #touched = 0;
  /** The width of the board when it was last moved off centre. A new width centres it again. */
  #heldAt = 0;
  #resizes = new ResizeObserver(() => this.element.clientWidth !== this.#heldAt && this.#hold(undefined));

  /** @param {Scene} scene */
  show(scene) {
    whenReleased(this.element, () => this.#draw(scene));
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const { panels, made = [], shown = [], look = "win", small, edited } = scene;
    if (scene.moves !== this.#scene.moves) this.#picks = { panel: 0, spots: [] };
    const goesOn = made.length > 0 || edited;
    const origin = goesOn ? originOf(this.#drawn[this.#touched]) : undefined;
    if (!goesOn) [this.#frames, this.#touched] = [[], Math.min(this.#touched, panels.length - 1)];
    this.#scene = scene;
    this.#drawn = panels.map((panel, index) => {
      const here = made.filter(({ on }) => on?.panel === index);
      const last = made.at(-1);
      const drawn = drawPanel(panel, here, last?.on?.panel === index ? last : undefined, {
        frame: this.#frames[index],
        small,
      });
      const [ghost, targets] = [svg("g"), svg("g")];
      this.#frames[index] = drawn.layout.box;
      const moves = shown.flatMap(({ on }) => (on?.panel === index ? [drawMove(drawn.layout, on, look)] : []));
      drawn.picture.append(...moves, ghost, targets);
      return { ...drawn, ghost, targets };
    });
    const numbers = numbersOf(panels);
    const figures = panels.map((panel, index) => {
      const { shape } = panel;
      const sign = (shape.negated || index > 0) && html("span", "sign", shape.negated ? "−" : "+");
      const picture = shape.kind === "text" ? html("code", "written", shape.text) : this.#drawn[index].picture;
      const role = shape.negated && ", with the players exchanged";
      const number = numbers[index] && `${numbers[index]}: `;
      const caption = (number || role) && html("figcaption", "", number, shape.game.title, role);
      return html("div", "summand", sign, html("figure", "", picture, caption, drawKey(panel)));
    });
    this.element.classList.toggle("sum", panels.length > 1);
    this.#refocusing(() => fill(this.element, figures));
    this.#hold(origin);
  }

  /**
   * A board that changes its size would be centred anew, and so move from under the pointer. This puts the panel that
   * was last clicked back where it was, as far as there is room.
   * @param {number | undefined} origin
   */
  #hold(origin) {
    this.element.style.removeProperty("--shift");
    this.#resizes.disconnect();
    const centred = origin === undefined ? undefined : originOf(this.#drawn[this.#touched]);
    if (origin === undefined || centred === undefined) return;
    const { left } = this.element.getBoundingClientRect();
    const room = Math.max(
      0,
      Math.min(...[...this.element.children].map((part) => part.getBoundingClientRect().left - left)),
    );
    this.element.style.setProperty("--shift", `${Math.max(-room, Math.min(room, origin - centred))}px`);
    this.#heldAt = this.element.clientWidth;
    this.#resizes.observe(this.element);
  }

  /**
   * Draws a move faintly, or none.
   * @param {Move} [move]
   */
  preview(move) {
    this.#drawn.forEach(({ ghost, layout }, panel) => {
      fill(ghost, move?.on?.panel === panel && drawMove(layout, move.on, "ghost"));
    });
  }

  /**
   * While there is no spot to click the board itself holds the focus, and then it hands it on.
   * @param {() => void} redraw
   */
  #refocusing(redraw) {
    const wasFocused = this.element.matches(":focus-within");
    keepingFocus(this.element, () => {
      redraw();
      this.#target();
    });
    if (!wasFocused || (this.element.matches(":focus-within") && !this.element.matches(":focus"))) return;
    const first = this.element.querySelector("[tabindex='0']");
    (first instanceof SVGElement ? first : this.element).focus({ preventScroll: true });
  }

  /**
   * Each move that begins with these clicks, and the ways in which it does.
   * @param {number} panel
   * @param {number[]} spots
   */
  #fitting(panel, spots) {
    return (this.#scene.moves ?? []).flatMap((move) => {
      const all = move.on?.panel === panel ? move.on.ways : [];
      const ways = all.filter((way) => spots.every((spot, index) => way[index] === spot));
      return ways.length > 0 ? [{ move, ways }] : [];
    });
  }

  /**
   * The clicks after one more. One that continues no move begins another, or takes back the last.
   * @param {number} panel
   * @param {number} spot
   */
  #after(panel, spot) {
    const before = this.#picks.panel === panel ? this.#picks.spots : [];
    if (this.#fitting(panel, [...before, spot]).length > 0) return [...before, spot];
    return before.includes(spot) ? [] : [spot];
  }

  /**
   * @param {number} panel
   * @param {number[]} spots
   * @returns {boolean} Whether they made a move.
   */
  #pick(panel, spots) {
    const moves = spots.length > 0 ? this.#fitting(panel, spots).map(({ move }) => move) : [];
    this.#picks = { panel, spots: moves.length > 1 ? spots : [] };
    this.preview();
    this.#refocusing(() => {});
    this.#scene.onNarrow?.(moves.length > 1 ? moves : (this.#scene.moves ?? []));
    if (moves.length === 1) this.#scene.onMove?.(moves[0]);
    return moves.length === 1;
  }

  /** Lays a button on each spot that can be clicked. */
  #target() {
    this.#drawn.forEach(({ layout, targets }, panel) => {
      const { shape, marks } = this.#scene.panels[panel];
      const picked = this.#picks.panel === panel ? this.#picks.spots : [];
      /** @param {number[]} spots */
      const next = (spots) =>
        new Set(this.#fitting(panel, spots).flatMap(({ ways }) => ways.map((way) => way[spots.length])));
      const [firsts, onward] = [next([]), picked.length > 0 ? next(picked) : new Set()];
      const buttons = layout.spots.flatMap((spot, index) => {
        const state = [picked.includes(index) && "picked", onward.has(index) && "onward"].filter(Boolean).join(" ");
        if (!state && !firsts.has(index) && !this.#scene.editable?.(panel, index)) return [];
        const name = shape.kind === "heaps" || spot.path ? spot.name : `${spot.name}, ${marks[index]}`;
        const attributes = {
          class: `spot ${state}`,
          role: "button",
          tabindex: -1,
          "aria-label": name,
          "data-key": `${panel}.${index}`,
        };
        // An upright line has no width, and a screen reader needs some area to touch.
        const grip = spot.path && svg("circle", { fill: "transparent", cx: spot.at[0], cy: spot.at[1], r: 10 });
        const dot = onward.has(index) && svg("circle", { class: "dot", cx: spot.at[0], cy: spot.at[1], r: 4.5 });
        return [this.#listen(svg("g", attributes, outline(spot, shape.kind, "area"), grip, dot), panel, index)];
      });
      buttons[0]?.setAttribute("tabindex", "0");
      // Edges go under vertices.
      fill(
        targets,
        buttons.toSorted((a, b) => Number(!a.querySelector(".along")) - Number(!b.querySelector(".along"))),
      );
    });
  }

  /**
   * @param {SVGGElement} target
   * @param {number} panel
   * @param {number} spot
   */
  #listen(target, panel, spot) {
    const press = () => {
      this.#touched = panel;
      if (this.#scene.onEdit) this.#scene.onEdit(panel, spot);
      else this.#pick(panel, this.#after(panel, spot));
    };
    const hover = () => {
      const spots = this.#after(panel, spot);
      const fitting = spots.length > 0 ? this.#fitting(panel, spots) : [];
      this.preview(fitting.length === 1 ? madeBy(fitting[0].move, fitting[0].ways[0]) : undefined);
    };
    target.addEventListener("click", press);
    target.addEventListener("pointerenter", hover);
    target.addEventListener("focus", () => target.matches(":focus-visible") && hover());
    target.addEventListener("blur", () => this.preview());
    target.addEventListener("pointerleave", () => this.preview());
    target.addEventListener("pointerdown", () => {
      this.#pressed = spot;
    });
    target.addEventListener("pointerup", () => {
      const from = this.#pressed ?? spot;
      this.#pressed = undefined;
      if (from !== spot && this.#fitting(panel, [from, spot]).length > 0) this.#pick(panel, [from, spot]);
    });
    target.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (arrow) this.#step(panel, spot, arrow);
      else if (event.key === "Enter" || event.key === " ") press();
      else if (event.key === "Escape") this.#pick(panel, []);
      else return;
      event.preventDefault();
    });
    return target;
  }

  /**
   * Moves the focus to the nearest button in a direction.
   * @param {number} panel
   * @param {number} from
   * @param {Point} direction
   */
  #step(panel, from, [across, down]) {
    const { layout, targets } = this.#drawn[panel];
    const here = layout.spots[from].at;
    const ahead = layout.spots.flatMap(({ at }, spot) => {
      const target = targets.querySelector(`[data-key="${panel}.${spot}"]`);
      const onward = (at[0] - here[0]) * across + (at[1] - here[1]) * down;
      return target instanceof SVGElement && onward > 1
        ? [{ target, cost: distance(here, at) ** 3 / onward ** 2 }]
        : [];
    });
    ahead.sort((a, b) => a.cost - b.cost)[0]?.target.focus();
  }
}

/**
 * A small board that is only looked at.
 * @param {Scene} scene
 */
export function miniature(scene) {
  const board = new Board();
  board.show({ ...scene, small: true });
  board.element.classList.add("small");
  board.element.removeAttribute("tabindex");
  board.element.setAttribute("aria-hidden", "true");
  return board.element;
}
