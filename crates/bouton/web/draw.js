// Panels and moves as SVG. Left's things are solid and round, and Right's hollow and pointed, whatever their colours.

import { html, svg } from "./dom.js";
import { between, CELL, distance, lay, STRIDE, VERTEX } from "./layout.js";

/** @import { Box, Layout, Spot } from "./layout.js" */
/** @import { Gesture, Panel, Player, Point, Shape } from "./types.js" */
/** @typedef {{on?: Gesture, by: Player, board?: Panel[]}} Made A move that has been made on a board. */
/** @typedef {{layout: Layout, picture: SVGSVGElement}} Drawn */

/**
 * @param {Point[]} points
 * @param {string} look
 */
export function stroke(points, look) {
  return svg("polyline", { class: look, points: points.map((at) => at.map((x) => x.toFixed(1))).join(" ") });
}

/**
 * @param {Point} centre
 * @param {number} radius
 * @param {number} sides
 * @returns {Point[]} Its corners, clockwise from the top.
 */
function corners([x, y], radius, sides) {
  const angles = Array.from({ length: sides }, (_, corner) => (2 * Math.PI * corner) / sides);
  return angles.map((angle) => [x + radius * Math.sin(angle), y - radius * Math.cos(angle)]);
}

/**
 * A rectangle around two points.
 * @param {Point} from
 * @param {Point} to
 * @param {number} margin
 * @param {number} rx
 * @param {string} look
 */
function slab(from, to, margin, rx, look) {
  const [x, y] = [0, 1].map((axis) => Math.min(from[axis], to[axis]) - margin);
  const [width, height] = [0, 1].map((axis) => Math.abs(from[axis] - to[axis]) + 2 * margin);
  return svg("rect", { class: look, x, y, width, height, rx });
}

/**
 * The area of a spot.
 * @param {Spot} spot
 * @param {string} kind
 * @param {string} look
 */
export function outline({ at, path, reach = 0 }, kind, look) {
  if (path) return stroke(kind === "graph" ? path.slice(2, -2) : path, `${look} along`);
  if (kind === "hexagons") return svg("polygon", { class: look, points: corners(at, CELL * 0.577, 6).join(" ") });
  if (kind === "grid") return slab(at, at, CELL / 2 - 1, 4, look);
  const margin = kind === "heaps" ? 16 : VERTEX + 5;
  return slab([at[0] - reach, at[1]], [at[0] + reach, at[1]], margin, margin, look);
}

/**
 * @param {Point} from
 * @param {Point} tip
 * @param {string} look
 */
function arrowhead(from, tip, look, size = 9) {
  const [x, y] = between(tip, from, size / distance(from, tip));
  const [across, down] = [(tip[1] - y) * 0.55, (x - tip[0]) * 0.55];
  return svg("polygon", {
    class: `head ${look}`,
    points: [tip, [x + across, y + down], [x - across, y - down]].join(" "),
  });
}

/**
 * @param {Point} at
 * @param {string} text
 * @param {string} look
 */
function words([x, y], text, look, anchor = "middle") {
  return svg("text", { class: look, x, y, dy: "0.35em", "text-anchor": anchor }, text);
}

/**
 * A stone, a counter or a vertex.
 * @param {Spot} spot
 * @param {string} look
 * @param {number} radius
 */
function token({ at, reach = 0 }, look, radius) {
  if (/^right\b/.test(look) && reach <= 0) {
    return svg("polygon", { class: `token ${look}`, points: corners(at, radius * 1.17, 4).join(" ") });
  }
  const corner = look.startsWith("won-right") ? 3 : radius;
  return slab([at[0] - reach, at[1]], [at[0] + reach, at[1]], radius, corner, `token ${look}`);
}

/**
 * @param {Panel} panel
 * @param {Spot[]} spots
 * @param {Made[]} made
 */
function drawCells({ shape, marks }, spots, made) {
  const laid = made.flatMap(({ on, by }) =>
    on?.motion === "place" && on.covers.every((cell) => marks[cell] === "wall") ? [{ cells: on.covers, by }] : [],
  );
  const covered = new Set(laid.flatMap(({ cells }) => cells));
  const pieces = laid.flatMap(({ cells, by }) => {
    const points = cells.map((cell) => spots[cell].at);
    const [first, last] = [points[0], points[points.length - 1]];
    const isBar = points.length > 1 && distance(first, last) === (points.length - 1) * CELL;
    return (isBar ? [[first, last]] : points.map((at) => [at, at])).map(([a, b]) => slab(a, b, 15.5, 7, `token ${by}`));
  });
  const ground = spots.map((spot) => outline(spot, shape.kind, "cell"));
  const walls = spots.flatMap((spot, cell) =>
    marks[cell] === "wall" && !covered.has(cell) ? [outline(spot, shape.kind, "cell wall")] : [],
  );
  const stones = spots.flatMap((spot, cell) => {
    const [look, letter] = [marks[cell].split(":")[0], marks[cell].replace(/^[^:]*:?/, "")];
    if (look === "empty" || look === "wall") return [];
    return [token(spot, look, look.endsWith("only") ? 7 : 13.5), letter && words(spot.at, letter, `on ${look}`)];
  });
  return [ground, [...walls, ...pieces, ...stones]];
}

/**
 * The four sides of a board of hexagons, each in the look of the player who owns it.
 * @param {Spot[]} spots
 * @param {number} width
 */
function drawSides(spots, width) {
  /** @type {(cells: Spot[], turns: number[], look: string) => SVGElement} */
  const side = (cells, turns, look) =>
    stroke(
      cells.flatMap(({ at }) => turns.map((turn) => corners(at, CELL * 0.577, 6)[turn])),
      `side ${look}`,
    );
  /** @param {number} column */
  const down = (column) => spots.filter((_, cell) => cell % width === column);
  const rights = ["right", "inside"].flatMap((look) => [
    side(down(0), [5, 4], look),
    side(down(width - 1), [1, 2], look),
  ]);
  return [...rights, side(spots.slice(0, width), [5, 0, 1], "left"), side(spots.slice(-width), [4, 3, 2], "left")];
}

/**
 * A line in a look. A hollow one is two strokes.
 * @param {Point[]} path
 * @param {string} look
 */
export function wire(path, look) {
  return [stroke(path, `edge ${look}`), look === "right" && stroke(path, "edge inside")];
}

/**
 * @param {Panel} panel
 * @param {Layout} layout
 */
function drawGraph({ shape, marks, lines = [] }, { spots, box }) {
  const floor = box[1] + box[3] - 26;
  const ground =
    shape.kind === "graph" && shape.ground && slab([box[0], floor + 2], [box[0] + box[2], floor + 2], 2, 2, "ground");
  const edges = spots.flatMap(({ path, arrow }, spot) => {
    if (!path) return [];
    const end = path[path.length - 1];
    const reach = spots.find(({ at, path }) => !path && distance(at, end) < 1)?.reach ?? 0;
    /** @param {Point} at */
    const isClear = ([x, y]) => Math.hypot(Math.max(0, Math.abs(x - end[0]) - reach), y - end[1]) > VERTEX + 1.5;
    const tip = Math.max(2, path.findLastIndex(isClear));
    return arrow
      ? [...wire(path.slice(0, tip - 1), marks[spot]), arrowhead(path[tip - 2], path[tip], marks[spot], 11)]
      : wire(path, marks[spot]);
  });
  const vertices = spots.flatMap((spot, index) => {
    if (spot.path) return [];
    if (marks[index] !== "joint")
      return [token(spot, marks[index], VERTEX), words(spot.at, spot.name, `on name ${marks[index]}`)];
    return [
      token({ ...spot, reach: 0 }, "joint", 4),
      words([spot.at[0] + 9, spot.at[1] + 11], spot.name, "label", "start"),
    ];
  });
  return [[ground], [...lines.flatMap(({ points, look }) => wire(points.map(strided), look)), ...edges, ...vertices]];
}

/** @type {(point: Point) => Point} */
const strided = ([x, y]) => [x * STRIDE, y * STRIDE];

/**
 * A move, drawn over the board on which it can be made.
 * @param {Layout} layout
 * @param {Gesture} gesture
 * @param {string} look
 */
export function drawMove({ spots }, { motion, covers }, look) {
  const [points, { path, reach }] = [covers.map((spot) => spots[spot].at), spots[covers[0]]];
  const [first, last] = [points[0], points[points.length - 1]];
  const group = svg("g", `move ${look}`);
  const isAdvice = look === "win" || look === "draw";
  if (motion === "split") {
    group.append(
      stroke(
        [-15, 15].map((down) => [first[0] - 16, first[1] + down]),
        "line",
      ),
    );
  } else if (motion === "take") {
    for (const row of new Set(points.map(([, y]) => y))) {
      const run = points.filter(([, y]) => y === row);
      group.append(slab(run[0], run[run.length - 1], 15.5, 15.5, "ring"));
    }
  } else if (motion === "travel" && points.length > 1) {
    const length = distance(first, points[1]);
    const [from, to, tip] = [9, length - 17, length - 6].map((far) => between(first, points[1], far / length));
    group.append(stroke([from, to], "rim"), arrowhead(first, tip, "", 14), stroke([from, to], "line"));
    group.append(...points.slice(2).map((at) => slab(at, at, 7, 2, "ring")));
  } else if (path && isAdvice) {
    group.append(slab(first, first, 6.5, 6.5, "blot rimmed"));
  } else if (path) {
    group.append(stroke(path.slice(7, -7), "band"));
  } else if (reach !== undefined) {
    group.append(outline(spots[covers[0]], "graph", "ring"));
  } else if (points.length === 2 && distance(first, last) === CELL) {
    const inset = isAdvice ? 0.22 : 0;
    group.append(slab(between(first, last, inset), between(last, first, inset), inset ? 6 : 15.5, 7, "blot"));
  } else {
    group.append(...points.map((at) => slab(at, at, isAdvice ? 7 : 13, 13, "blot")));
  }
  return group;
}

/**
 * The spots that mark the last move. Heaps may change places, so those are marked that the move has left.
 * @param {Shape} shape
 * @param {Spot[]} spots
 * @param {Made} last
 */
function traceOf(shape, spots, { on, board }) {
  if (!on) return [];
  if (shape.kind !== "heaps") return on.covers.map((spot) => spots[spot]);
  const before = board?.[on.panel].shape;
  if (before?.kind !== "heaps") return [];
  const counters = lay(before, []).spots;
  const touched = new Set(on.covers.map((spot) => counters[spot].heap));
  const fresh = new Set(shape.heaps.keys());
  for (const [heap, { size }] of before.heaps.entries()) {
    if (touched.has(heap)) continue;
    fresh.delete([heap, ...fresh].find((now) => fresh.has(now) && shape.heaps[now].size === size) ?? -1);
  }
  return spots.filter(({ heap = -1 }) => fresh.has(heap));
}

/**
 * @param {Panel} panel
 * @param {Made[]} made The moves made in this panel, which say whose pieces its walls are.
 * @param {Made | undefined} last
 * @param {{frame?: Box, small?: boolean}} options Heaps keep the frame that they had, unless they outgrow it.
 * @returns {Drawn}
 */
export function drawPanel(panel, made, last, { frame, small }) {
  const { shape, marks, lines = [] } = panel;
  const layout = lay(
    shape,
    lines.flatMap(({ points }) => points.map(strided)),
    small,
  );
  if (frame && shape.kind === "heaps") {
    const [left, top, width, height] = layout.box;
    const [from, to] = [Math.min(left, frame[0]), Math.max(left + width, frame[0] + frame[2])];
    layout.box = [from, top, to - from, Math.max(frame[3], height)];
  }
  const { spots, labels } = layout;
  const box = (small && layout.bare) || layout.box;
  const counters = () => [[], spots.map((spot, index) => token(spot, marks[index], 12))];
  const [under, over] =
    shape.kind === "graph"
      ? drawGraph(panel, layout)
      : shape.kind === "heaps"
        ? counters()
        : drawCells(panel, spots, made);
  const picture = svg(
    "svg",
    { class: shape.kind, viewBox: box.join(" "), role: "group", "aria-label": shape.game.title },
    shape.kind === "hexagons" && drawSides(spots, shape.columns.length),
    under,
    last && traceOf(shape, spots, last).map((spot) => outline(spot, shape.kind, "last")),
    over,
    labels.map(({ at, text, anchor }) => words(at, text, "label", anchor)),
  );
  picture.style.setProperty("--across", String(box[2] / CELL));
  picture.style.setProperty("--down", String(box[3] / CELL));
  return { layout, picture };
}

/**
 * What the looks of a panel mean.
 * @param {Panel} panel
 */
export function drawKey({ key = [] }) {
  const items = key.map(({ look, dot, text }) => {
    const sample = dot
      ? token({ at: [0, 0], name: "" }, look, 9)
      : wire(
          [
            [-16, 0],
            [16, 0],
          ],
          look,
        );
    return html("li", "", svg("svg", { viewBox: "-20 -13 40 26", "aria-hidden": "true" }, sample), text);
  });
  return items.length > 0 && html("ul", "key", items);
}
