// A value, what it means, and what each of its symbols stands for.

import { link } from "./address.js";
import { button, fill, html, withCode } from "./dom.js";

/** @import { Value } from "./types.js" */

/** @type {Record<string, string | undefined>} Whom the letter of an outcome names. */
export const OUTCOMES = { L: " for Left", R: " for Right", N: " for the next player", P: " for the previous player" };

const NUMBER = String.raw`-?\d+(?:/\d+)?`;

/**
 * The symbols of values, in the order in which they are tried.
 * @type {{pattern: string, example: string, meaning: string}[]}
 */
export const SYMBOLS = [
  {
    pattern: String.raw`\+-`,
    example: "+-1",
    meaning: "A switch: whoever moves first takes what follows. `+-1` is `{1|-1}`.",
  },
  {
    pattern: String.raw`[\^v](?:<on>|\[on\])`,
    example: "^[on]",
    meaning: "`^[on]`, or upon, is the sum of all powers of up, and `^<on>` is a lead for Left less than any of them.",
  },
  {
    pattern: "over|under",
    example: "over",
    meaning:
      "Over, or `{0|pass}`, is a lead for Left that beats any number of ups, but no fraction of a move. `under` is the same for Right.",
  },
  {
    pattern: "on|off|dud",
    example: "on",
    meaning: "In `on` Left can pass for ever, and in `off` Right can. In `dud` both can, so any sum with it is drawn.",
  },
  {
    pattern: String.raw`pass|n\d+|[a-u](?=[{},|])`,
    example: "a{0|{a|*}}",
    meaning: "A name before braces stands for that game within them, and `pass` is a move that changes nothing.",
  },
  {
    pattern: "&",
    example: "1 & 0",
    meaning:
      "Before `&` is the onside, what the game is worth if Left is content with endless play. After it is the offside, if Right is.",
  },
  {
    pattern: NUMBER,
    example: "3/4",
    meaning:
      "A number counts spare moves: Left’s if it is positive, and Right’s if it is negative. Two games of `1/2` are worth one move, and in `0` whoever starts loses.",
  },
  {
    pattern: String.raw`\*\d*`,
    example: "*2",
    meaning:
      "A star plays like a Nim heap: `*` has one counter and `*2` has two. Whoever starts in it wins, and two equal stars cancel.",
  },
  {
    pattern: String.raw`[\^v](?:<\d+>|\[\d+\])`,
    example: "^<2>",
    meaning: "A power of up or down. No number of copies of `^<2>` amounts to `^`, and `^[2]` is `^ + ^<2>`.",
  },
  {
    pattern: String.raw`\^+\d*`,
    example: "^",
    meaning:
      "Up, or `{0|*}`, is a lead for Left that is smaller than every positive number. `^^` is two ups, and `^3` is three.",
  },
  {
    pattern: String.raw`v+\d*`,
    example: "v",
    meaning:
      "Down, or `{*|0}`, is a lead for Right that is smaller than any fraction of a move. `vv` is two downs, and `v3` is three.",
  },
  {
    pattern: "Tiny|Miny",
    example: "Tiny(2)",
    meaning:
      "`Tiny(2)`, or `{0||0|-2}`, is a lead for Left that is far smaller even than `^`. `Miny(2)` is the same for Right.",
  },
  {
    pattern: "[{}]",
    example: "{2|-1}",
    meaning:
      "Braces hold a game by its options, which are the values that one move can lead to: Left’s before the bar, and Right’s after it.",
  },
  {
    pattern: String.raw`\|+`,
    example: "{3||2|1}",
    meaning:
      "A bar parts Left’s options from Right’s. The longest run of bars parts first, so `{3||2|1}` is `{3|{2|1}}`.",
  },
  {
    pattern: ",",
    example: "{1,1*|0}",
    meaning: "A comma parts the options of one player, who may choose any of them.",
  },
];

/** The group that matches says which symbol it is. The last takes any other character. */
const SYMBOL = new RegExp([...SYMBOLS.map(({ pattern }) => `(${pattern})`), "."].join("|"), "g");

/** @param {string} number */
function lead(number) {
  const size = number.replace("-", "");
  const moves = size === "1" ? "1 move" : `${size} ${size.includes("/") ? "of a move" : "moves"}`;
  return `${number.startsWith("-") ? "Right" : "Left"} is ${moves} ahead`;
}

/**
 * A value in a plain sentence or two.
 * @param {Value} value
 * @param {string | null} outcome
 */
function meaningOf({ value, mean, temperature }, outcome) {
  if (value === "0") return "Whoever starts here loses. Beside another game, this one changes nothing about who wins.";
  if (new RegExp(`^${NUMBER}$`).test(value)) return `${lead(value)}, whoever starts. Neither gains by moving here.`;
  const heap = value.match(/^\*(\d*)$/);
  if (heap) return `This plays just like a Nim heap of ${heap[1] || 1}, alone or in any sum. Whoever starts wins.`;
  if (value.startsWith("inf("))
    return "This is Smith’s value: the starter wins beside a Nim heap that is listed, and beside any other the game is drawn.";
  if (outcome === null)
    return "Play can go on for ever here, and with one of the players to start neither can force a win.";
  const result = { L: "Left wins, whoever starts", R: "Right wins, whoever starts" }[outcome];
  const alone = `Played alone, ${result ?? "whoever starts wins"}.`;
  if (mean === null || temperature === null) return alone;
  if (temperature !== "0") {
    const average = mean === "0" ? "neither player is ahead" : lead(mean);
    return `This game is hot: both players want to move in it, and a move gains about ${temperature}. On average ${average}. ${alone}`;
  }
  if (mean === "0")
    return `Neither player is ahead by any fraction of a move, so it comes down to who moves last. ${alone}`;
  return `${lead(mean)}, give or take less than any fraction of a move. ${alone}`;
}

/**
 * A value whose symbols explain themselves when they are pressed. Tab reaches the first of each kind.
 * @param {string} value
 */
function explorable(value) {
  const answer = html("p", { class: "explanation", role: "status" }, "Press a symbol to have it explained.");
  const seen = new Set();
  const symbols = [...value.matchAll(SYMBOL)].map(([text, ...groups]) => {
    const symbol = SYMBOLS[groups.findIndex(Boolean)];
    if (!symbol) return text;
    const tabindex = seen.has(symbol) ? -1 : 0;
    seen.add(symbol);
    return button(text, () => fill(answer, withCode(symbol.meaning)), { class: "symbol", tabindex });
  });
  return [html("p", `value${value.length > 24 ? " long" : ""}`, symbols), answer];
}

/**
 * The library's picture, cropped of the two lines of its title, with a key.
 * @param {string} text
 */
function thermographFigure(text) {
  const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const [width, height] = ["width", "height"].map((side) => Number(picture.getAttribute(side)));
  picture.setAttribute("viewBox", `0 50 ${width} ${height - 50}`);
  const key = html(
    "ul",
    "walls",
    html("li", "left", "The score if Left starts"),
    html("li", "right", "The score if Right starts"),
    html("li", "", "The mast: the mean, from the temperature up"),
  );
  const how = "The thermograph shows the score when each move is taxed. Scores that favour Left lie to the left.";
  return html("figure", "thermograph", picture, html("figcaption", "", key, html("p", "quiet", how)));
}

/**
 * @param {Value} value
 * @param {string | null} outcome
 */
export function valueCard(value, outcome) {
  const figures = [
    ["Mean", value.mean, "Left’s lead in each of many copies"],
    ["Temperature", value.temperature, "how urgent it is to move here"],
  ].flatMap(([name, figure, gloss]) =>
    figure === null ? [] : [html("dt", "", name), html("dd", "", figure, html("span", "quiet", `, ${gloss}`))],
  );
  const note = "The value has a checked proof of its own, and the rest is computed from it. ";
  return [
    html(
      "div",
      "",
      html("h3", "", "Value"),
      explorable(value.value),
      html("p", "meaning", meaningOf(value, outcome)),
      html("dl", "", figures),
      html("p", "quiet", note, html("a", { href: link({ view: "help" }) }, "More on the notation")),
    ),
    value.thermograph && thermographFigure(value.thermograph),
  ];
}
