// The fields that state the game, and the errors beside them.

import { go } from "./address.js";
import { fill, html, withCode } from "./dom.js";

/** @import { Address } from "./address.js" */
/** @import { Refused } from "./server.js" */

/** Milliseconds after the last key before edited rules are played. */
const SETTLE = 500;
const RULES_FILE = "@my.rules";

export const SAMPLE_RULES = `// Slide, and leave a wall behind.
name trail
left  x. -> #x any-direction
right o. -> #o any-direction
`;

/**
 * @template {"input" | "textarea"} T
 * @param {T} tag
 * @param {string} name
 * @param {string} label
 * @param {string} [help]
 */
function field(tag, name, label, help) {
  const attributes = { id: name, spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const input = html(tag, { ...attributes, "aria-describedby": `${name}-error` });
  const error = html("div", { class: "error", id: `${name}-error`, role: "alert" });
  const element = html(
    "div",
    "field",
    html("label", { for: name }, label),
    input,
    error,
    help && html("p", "quiet", help),
  );
  return { input, error, element };
}

const fields = {
  position: field("input", "position", "Position"),
  win: field(
    "input",
    "win",
    "Left wins an endless play if",
    "A formula such as inf(a) & fin(b), or reach(a), or avoid(a).",
  ),
  rules: field(
    "textarea",
    "rules",
    "Rules",
    "Each line is a move: who has it, some cells, and what they become. Join rows with /. A line such as “left wins xxx” sets a goal, and “stuck draws” allows a draw.",
  ),
  arena: field(
    "textarea",
    "arena",
    "Arena",
    "Each line gives a player’s moves from a position, or a vertex with its owner and colours, as in “vertex a left {red} -> b, c {blue}”. A parity game in PGSolver’s format will do too.",
  ),
};

/** @param {string} position */
export function suggest(position) {
  fields.position.input.placeholder = `such as ${position}`;
}
fields.rules.input.value = SAMPLE_RULES;
fields.win.input.placeholder = "draw, left, right, or inf(a) & fin(b)";
const misere = html("input", { type: "checkbox" });
const misereLabel = html("label", { class: "tick", title: "The player who has no move wins" }, misere, "Misère");
const top = html(
  "div",
  "ask",
  fields.position.element,
  fields.win.element,
  misereLabel,
  html("button", "primary", "Solve"),
);

export const form = html("form", { "aria-label": "The game" }, top, fields.rules.element, fields.arena.element);

/** The rules in the editor. They stay there while it is hidden, until an address brings others. */
export function typedRules() {
  return fields.rules.input.value;
}

function submit(replace = false) {
  const position = fields.position.input.value.trim();
  const rules = position.includes(RULES_FILE) ? typedRules() : undefined;
  const arena = { arena: fields.arena.input.value, win: fields.win.input.value.trim() || undefined, from: undefined };
  go(
    { ...(fields.arena.element.hidden ? { position, rules, misere: misere.checked } : arena), as: undefined },
    replace,
  );
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
misere.addEventListener("change", () => fields.position.input.value.trim() && submit());

let timer = 0;
for (const { input } of [fields.rules, fields.arena]) {
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => submit(true), SETTLE);
  });
}

/** @param {Address} address */
export function showAddress({ position = "", rules = typedRules(), arena, win = "", misere: isMisere = false }) {
  clearTimeout(timer);
  const isArena = arena !== undefined;
  const shown = { position: !isArena, win: isArena, rules: !isArena && position.includes(RULES_FILE), arena: isArena };
  const values = { position, win, rules, arena: arena ?? "" };
  for (const name of /** @type {const} */ (["position", "win", "rules", "arena"])) {
    const { input, error, element } = fields[name];
    if (input.value !== values[name]) input.value = values[name];
    input.removeAttribute("aria-invalid");
    element.hidden = !shown[name];
    fill(error);
  }
  misere.checked = isMisere;
  misereLabel.hidden = isArena;
}

/** @param {Refused} refused */
export function showMistake({ sentence, mistake: { help, place }, field: name }) {
  const shown = Object.entries(fields).filter(([, { element }]) => !element.hidden);
  const [, { input, error }] = shown.find(([known]) => known === name) ?? shown[0];
  const [before, wrong, after] = place?.pieces ?? [];
  input.setAttribute("aria-invalid", "true");
  fill(
    error,
    html("p", "", place?.line ? `Line ${place.line}: ` : "", withCode(sentence)),
    (before || wrong || after) && html("pre", "", before, html("mark", "", wrong || " "), after),
    help && html("p", "help", withCode(help.replace(/^[a-z]/, (first) => first.toUpperCase()))),
  );
}
