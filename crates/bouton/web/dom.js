// Making elements. Text only ever enters as text nodes, so nothing that a user types can become markup.

/** @import { Kind, Winner } from "./types.js" */
/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * Replaces what an element holds.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {string | Attributes} attributes The class, or all the attributes.
 * @param {(Child | Child[])[]} children
 */
function dress(element, attributes, children) {
  const all = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string | Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = "", ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {string | Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = "", ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} act
 * @param {Attributes} attributes
 */
export function button(label, act, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => act());
  return element;
}

/**
 * A row of buttons of which one is pressed.
 * @template {string} T
 * @param {string} label
 * @param {[T, Child | Child[]][]} choices
 * @param {T | undefined} chosen
 * @param {(choice: T) => void} choose
 */
export function switcher(label, choices, chosen, choose) {
  const buttons = choices.map(([choice, text]) =>
    button(text, () => choose(choice), { "aria-pressed": String(choice === chosen), "data-key": label + choice }),
  );
  return html("div", { class: "switch", role: "group", "aria-label": label }, buttons);
}

/**
 * Redraws part of the page, and gives the focus back to the element with the same `data-key`, or else the fallback.
 * @param {HTMLElement} part
 * @param {() => void} redraw
 * @param {string} fallback
 */
export function keepingFocus(part, redraw, fallback = "[tabindex='0']") {
  const root = part.getRootNode();
  const before = root instanceof Document || root instanceof ShadowRoot ? root.activeElement : null;
  const key = part.contains(before) ? (before?.getAttribute("data-key") ?? "") : null;
  redraw();
  if (key === null || part.contains(before)) return;
  const after = part.querySelector(`[data-key="${CSS.escape(key)}"]`) ?? part.querySelector(fallback);
  if (after instanceof HTMLElement || after instanceof SVGElement) after.focus({ preventScroll: true });
}

/** The redraws that wait for a pressed pointer, by the part that they are of. */
const waiting = /** @type {WeakMap<Element, (() => void) | null>} */ (new WeakMap());

/**
 * A browser drops a click whose target is replaced between the press and the release. So while the pointer is down on
 * this part, `whenReleased` holds its redraws back.
 * @template {HTMLElement} E
 * @param {E} part
 */
export function steady(part) {
  part.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || waiting.has(part)) return;
    const held = new AbortController();
    const release = () => {
      const redraw = waiting.get(part);
      waiting.delete(part);
      redraw?.();
    };
    const lift = () => {
      held.abort();
      // The click comes after the release.
      setTimeout(release);
    };
    waiting.set(part, null);
    for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, lift, { signal: held.signal });
  });
  return part;
}

/**
 * Redraws a `steady` part now, or once the pointer is released, unless a later redraw takes its place.
 * @param {HTMLElement} part
 * @param {() => void} redraw
 */
export function whenReleased(part, redraw) {
  if (waiting.has(part)) waiting.set(part, redraw);
  else redraw();
}

/**
 * A player's name, with the sign that tells her pieces apart without colour.
 * @param {Winner} player
 */
export function who(player) {
  return html("span", `who ${player}`, { left: "Left", right: "Right", draw: "Nobody" }[player]);
}

/** @type {Record<Kind, string>} */
export const KINDS = {
  none: "no move is left",
  forced: "there is only one move",
  settled: "every move leads to the same result",
  deciding: "some moves do better than others",
};

/** @param {Kind | null | undefined} kind */
export function badge(kind) {
  return kind && kind !== "none" && html("span", { class: `kind ${kind}`, title: KINDS[kind] }, kind);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Text in which what stands between backticks is code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split("`").map((piece, index) => (index % 2 === 1 ? html("code", "", piece) : piece));
}

/**
 * Why work ended without a result, with a way to try again.
 * @param {unknown} error
 * @param {() => unknown} again
 */
export function setback(error, again) {
  const message = error instanceof Error ? error.message : String(error);
  return html(
    "p",
    { class: "setback", role: "alert" },
    html("span", "", withCode(message)),
    button("Try again", again),
  );
}
