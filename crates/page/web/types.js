// The data that the crate `bouton-page` sends. This file holds types only, and is never served.

/** @typedef {"left" | "right"} Player */
/** @typedef {Player | "draw"} Winner */
/** @typedef {"none" | "forced" | "settled" | "deciding"} Kind */
/** @typedef {[number, number]} Point */

/**
 * What a panel looks like before anything stands on it. Its spots are numbered: cells row by row, counters heap by
 * heap, or the vertices and then the edges.
 * @typedef {{game: {title: string, rules: string}, negated?: boolean, terms: number} & (Grid | Heaps | Graph | Written)} Shape
 */
/** @typedef {{kind: "grid" | "hexagons", rows: number, columns: string[]}} Grid */
/** @typedef {{kind: "heaps", heaps: {size: string, counters: number}[]}} Heaps */
/** @typedef {{kind: "text", text: string}} Written */
/** @typedef {{kind: "graph", vertices: Vertex[], edges: Edge[], ground?: boolean}} Graph */
/** @typedef {{name: string, at: Point, bar?: number}} Vertex A bar reaches so far to the right. */
/** @typedef {{ends: [number, number], bow: number, span?: [Point, Point], arrow: boolean, name: string}} Edge */

/**
 * One summand.
 * @typedef {object} Panel
 * @property {Shape} shape
 * @property {string[]} marks For each spot a look, perhaps with a colon and a letter to show.
 * @property {{points: Point[], look: string}[]} [lines]
 * @property {{look: string, dot: boolean, text: string}[]} [key]
 */

/**
 * How a move is shown, and made.
 * @typedef {object} Gesture
 * @property {number} panel
 * @property {"place" | "travel" | "take" | "split"} motion
 * @property {number[]} covers
 * @property {number[][]} ways Each is a series of spots to click.
 */
/** @typedef {{name: string, on?: Gesture}} Move */

/**
 * @typedef {object} Turn
 * @property {Panel[]} board
 * @property {Player} mover
 * @property {Move[]} moves
 * @property {boolean} more Whether there are moves that must be typed.
 * @property {string | null} [example] One of those.
 * @property {string | null} [memory] What the winner remembers, in an arena.
 * @property {boolean} [circling] Whether one player alone keeps play in a loop.
 * @property {({click: string, sizes: string[]} | null)[]} [tools] How each panel can be edited.
 * @property {boolean} [owned] Whether the position itself says who moves, as in a parity game.
 * @property {boolean} [valued] Whether the position has a value.
 * @property {boolean} [impartial] Whether it has a misère value.
 * @property {boolean} [misere] Whether the player who has no move wins, by request or by the rules.
 * @property {boolean} [goal] Whether it is won by a goal, and not by the last move.
 * @property {boolean} [endless] Whether the rules may let a position repeat.
 */

/** @typedef {{winner: Winner, best: string | null, board?: Panel[] | null}} Verdict */

/**
 * A verdict on a turn, with the move that Bouton would make and, if they are known, all the moves that win or, in a
 * draw, that draw.
 * @typedef {Verdict & {choice: string | null, kind: Kind | null, winning: string[] | null}} Judgement
 */

/**
 * Where play and the tree get their turns: the solver, or the table of a figure. A line names the moves so far.
 * @typedef {object} Source
 * @property {(line: string[], signal: AbortSignal) => Promise<Turn>} look
 * @property {(line: string[], signal: AbortSignal) => Promise<Judgement>} judge
 */

/** @typedef {{steps: number, bytes: number, check_seconds: number, lemmas: string[]}} Proof */
/** @typedef {{outcome: string | null, left: Verdict, right: Verdict, proof: Proof, seconds: number, facts?: string[]}} Answer */
/** @typedef {{value: string, mean: string | null, temperature: string | null, thermograph: string | null}} Value */
/** @typedef {{nodes: string, rows: number}} Count */
/** @typedef {{loading?: boolean, waiting?: boolean, nodes?: number, memory?: number, checked?: number | null}} Progress */
/** @typedef {{message: string, help?: string | null, place?: {line: number | null, pieces: string[]} | null}} Mistake */

/**
 * @typedef {{accepted: false, reason: string} | {accepted: true, position: string, play: string, claims: string[],
 *   moves: (string | null)[], lemmas: string[], rules: string[], steps: number, bytes: number}} Report
 */

/** @typedef {{result?: unknown, bytes?: number, error?: Mistake, field?: string, unknown?: string, late?: boolean}} Reply */
/** @typedef {{seconds: number, memory: number}} Limits */

/**
 * Carries one request to Bouton, and brings back the reply with its file.
 * @callback Transport
 * @param {string} route
 * @param {Blob | string} body
 * @param {AbortSignal} signal It ends the work.
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<{reply: Reply, file: Blob}>}
 */

/**
 * A position with an N in it, or one long board.
 * @typedef {object} Family
 * @property {string} title
 * @property {string[]} findings
 * @property {{number: number, outcome: string | null, value: string | null}[]} members
 * @property {string | null} plot In SVG.
 * @property {{steps: number}} proof
 */

/**
 * The result of each route.
 * @typedef {object} Results
 * @property {Turn} look
 * @property {string[]} showcases
 * @property {Turn[]} gallery
 * @property {Judgement} judge
 * @property {string[]} winning
 * @property {Record<string, string>} edit The fields of the address that change.
 * @property {Answer} solve
 * @property {Value} value
 * @property {MisereValue} misere
 * @property {Quotient} quotient
 * @property {Count} count
 * @property {Family | null} family
 * @property {Report} check
 * @property {null} show
 * @property {null} figure
 */

/**
 * @typedef {object} MisereValue
 * @property {string} value
 * @property {number} nim_value
 * @property {string} genus
 */

/**
 * @typedef {object} Quotient
 * @property {string} extent
 * @property {number} order
 * @property {number} p_portion
 * @property {{start: number, length: number} | null} period
 * @property {{name: string, component: number}[]} generators
 * @property {[string, string][]} relations
 * @property {string[]} losing
 * @property {string[] | null} components None if they are the heaps from 0.
 * @property {string[]} images
 * @property {string | null} reason The limit at which the search ended.
 */

export {};
