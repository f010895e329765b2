// The address holds all that is on show, after its `#`, so that it can be shared and the back button works.

/** @import { Player } from "./types.js" */

/**
 * @typedef {object} Address
 * @property {string} [position]
 * @property {string} [rules]
 * @property {string} [arena]
 * @property {string} [win] Who wins an endless play in the arena.
 * @property {string} [from] Where play starts in the arena.
 * @property {boolean} [misere]
 * @property {string} [view]
 * @property {string} [tour] The step of the tour, from 1.
 * @property {Player} [first]
 * @property {Player} [as]
 * @property {string[]} [line]
 * @property {string[]} [branch] The moves that have been chosen in the strategy tree.
 */

/** @returns {Address} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const text = (name) => fields.get(name) ?? undefined;
  /** @param {string} name */
  const player = (name) => /** @type {Player[]} */ (["left", "right"]).find((known) => known === text(name));
  const texts = Object.fromEntries(
    ["position", "rules", "arena", "win", "from", "view", "tour"].map((name) => [name, text(name)]),
  );
  return {
    ...texts,
    misere: fields.has("misere"),
    first: player("first"),
    as: player("as"),
    line: fields.getAll("move"),
    branch: fields.getAll("branch"),
  };
}

/** @param {Address} address */
export function link({ line = [], branch = [], misere, ...rest }) {
  const fields = new URLSearchParams(
    Object.entries(rest).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])),
  );
  if (misere) fields.append("misere", "1");
  for (const name of line) fields.append("move", name);
  for (const name of branch) fields.append("branch", name);
  return `#${String(fields).replace(/%(2F|2C|3A|40)/g, decodeURIComponent)}`;
}

/**
 * Changes the address, and so what is on show. A game in progress does not carry over.
 * @param {Address} change
 */
export function go(change, replace = false) {
  const next = link({ ...readAddress(), line: [], branch: [], ...change });
  history[replace || next === location.hash ? "replaceState" : "pushState"](null, "", next);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Notes in the address what is on show already.
 * @param {Address} change
 */
export function note(change) {
  history.replaceState(null, "", link({ ...readAddress(), ...change }));
}
