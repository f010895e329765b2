// Where the spots of a shape lie. A cell is CELL units wide.

/** @import { Graph, Grid, Heaps, Point, Shape } from "./types.js" */

/**
 * @typedef {object} Spot
 * @property {Point} at Its middle.
 * @property {string} name
 * @property {Point[]} [path] The line of an edge.
 * @property {boolean} [arrow]
 * @property {number} [heap] The heap of a counter.
 * @property {number} [reach] Half the length of a vertex, less its round ends.
 */
/** @typedef {{at: Point, text: string, anchor?: string}} Label */
/** @typedef {[number, number, number, number]} Box Left, top, width and height. */
/** @typedef {{box: Box, bare?: Box, spots: Spot[], labels: Label[]}} Layout The bare box leaves out the labels. */

export const CELL = 40;
/** The distance between neighbours in a graph. */
export const STRIDE = 68;
export const VERTEX = 14;
const NARROW = matchMedia("(width < 40em)");

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 * @returns {Point}
 */
export function between([x, y], to, share) {
  return [x + (to[0] - x) * share, y + (to[1] - y) * share];
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function distance(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/**
 * @param {Grid} shape
 * @returns {Layout}
 */
function layGrid({ kind, rows, columns }) {
  const [slant, pitch, gap] = kind === "hexagons" ? [0.5, 0.866, 1.02] : [0, 1, 0.76];
  /** @type {(row: number, column: number) => Point} */
  const at = (row, column) => [(column + row * slant) * CELL, row * pitch * CELL];
  const numbers = Array.from({ length: rows }, (_, row) => row);
  const [right, bottom] = at(rows - 1, columns.length - 1);
  const [margin, rim] = [gap + 0.2, 0.55].map((cells) => (cells + slant / 2) * CELL);
  return {
    box: [-margin, -margin, right + 2 * margin, bottom + margin + rim],
    bare: [-rim, -rim, right + 2 * rim, bottom + 2 * rim],
    spots: numbers.flatMap((row) => columns.map((name, column) => ({ at: at(row, column), name: name + (row + 1) }))),
    labels: [
      ...columns.map((text, column) => ({
        at: /** @type {Point} */ ([(column - slant / 2) * CELL, -gap * CELL]),
        text,
      })),
      ...numbers.map((row) => ({ at: at(row, -gap), text: String(row + 1) })),
    ],
  };
}

/**
 * @param {Heaps} shape
 * @param {number} widest The most counters in a line. A larger heap goes on below.
 * @returns {Layout}
 */
function layHeaps({ heaps }, widest) {
  const pitch = 0.8 * CELL;
  const gutter = 28 + 10 * Math.max(1, ...heaps.map(({ size }) => size.length));
  const longest = Math.max(1, ...heaps.map(({ counters }) => counters));
  const gap = longest > widest ? CELL / 2 : CELL - pitch;
  /** @type {Spot[]} */
  const spots = [];
  /** @type {Label[]} */
  const labels = [];
  let top = 0;
  for (const [heap, { size, counters }] of heaps.entries()) {
    labels.push({ at: [-24, top], text: size, anchor: "end" });
    for (let counter = 0; counter < counters; counter++) {
      const [line, place] = [Math.floor(counter / widest), counter % widest];
      spots.push({ at: [place * pitch, top + line * pitch], name: `heap ${heap + 1}, counter ${counter + 1}`, heap });
    }
    top += Math.max(1, Math.ceil(counters / widest)) * pitch + gap;
  }
  return { box: [-gutter, -CELL / 2, gutter + Math.min(longest, widest) * pitch, Math.max(CELL, top)], spots, labels };
}

/**
 * The points of an edge. A loop stands above its vertex, and `bow` then says how many loops it encloses.
 * @param {Point} from
 * @param {Point} to
 * @param {number} bow
 * @returns {Point[]}
 */
function curve(from, to, bow) {
  const length = distance(from, to);
  return Array.from({ length: 25 }, (_, step) => {
    const share = step / 24;
    if (length === 0) {
      const [radius, angle] = [18 + 7 * bow, 2 * Math.PI * share];
      return [from[0] + radius * Math.sin(angle), from[1] - radius * (1 - Math.cos(angle))];
    }
    const [[x, y], out] = [between(from, to, share), (4 * share * (1 - share) * bow * STRIDE) / length];
    return [x + out * (to[1] - from[1]), y - out * (to[0] - from[0])];
  });
}

/**
 * @param {Graph} shape
 * @param {Point[]} more Further points that must be in view.
 * @returns {Layout}
 */
function layGraph({ vertices, edges }, more) {
  const discs = vertices.map(({ name, at, bar = 0 }) => ({
    at: /** @type {Point} */ ([(at[0] + bar / 2) * STRIDE, at[1] * STRIDE]),
    name,
    reach: Math.max((bar * STRIDE) / 2, 3.6 * name.length - 8),
  }));
  const lines = edges.map(({ ends, bow, span, arrow, name }) => {
    const [from, to] = span?.map(([x, y]) => [x * STRIDE, y * STRIDE]) ?? ends.map((end) => discs[end].at);
    // An edge meets a bar at right angles.
    const [fromX, toX] = vertices[ends[0]].bar ? [to[0], to[0]] : [from[0], (vertices[ends[1]].bar ? from : to)[0]];
    const path = curve([fromX, from[1]], [toX, to[1]], bow);
    return { at: path[12], name, path, arrow };
  });
  const points = [
    ...discs.flatMap(({ at: [x, y], reach }) => [-reach, reach].map((side) => [x + side, y])),
    ...lines.flatMap(({ path }) => [path[0], path[6], path[12], path[18], path[24]]),
    ...more,
  ];
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [xs, ys].map((all) => Math.min(...all) - 26);
  const box = /** @type {Box} */ ([left, top, Math.max(...xs) + 26 - left, Math.max(...ys) + 26 - top]);
  return { box, spots: [...discs, ...lines], labels: [] };
}

/**
 * @param {Shape} shape
 * @param {Point[]} more
 * @param {boolean} [small] Whether it is only looked at, so that counters need not be large enough to touch.
 * @returns {Layout}
 */
export function lay(shape, more, small) {
  if (shape.kind === "text") return { box: [0, 0, 0, 0], spots: [], labels: [] };
  if (shape.kind === "graph") return layGraph(shape, more);
  if (shape.kind !== "heaps") return layGrid(shape);
  return layHeaps(shape, NARROW.matches && !small ? 10 : Number.POSITIVE_INFINITY);
}
