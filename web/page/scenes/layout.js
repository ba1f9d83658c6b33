// Places the nodes of a graph so that distances on the page follow those along its edges.

import { range } from '../dom.js';

/** @typedef {{x: number, y: number}} Point */
/** @typedef {[from: number, to: number, length: number]} Link */

const tries = 8;
const rounds = 40;

/** @param {number} seed The same seed gives the same picture. */
function randomNumbers(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/**
 * Returns the lengths of the shortest paths. Nodes that no path joins are set a little further apart than any others.
 * @param {number} count
 * @param {Link[]} links
 */
function distancesOf(count, links) {
  const far = range(count).map((a) => range(count).map((b) => (a === b ? 0 : Infinity)));
  for (const [a, b, length] of links) far[a][b] = far[b][a] = Math.min(far[a][b], length);
  for (const via of range(count)) {
    for (const from of far) from.forEach((known, to) => (from[to] = Math.min(known, from[via] + far[via][to])));
  }
  const apart = 1 + far.flat().reduce((most, length) => (length < Infinity ? Math.max(most, length) : most), 0);
  return far.map((from) => from.map((length) => Math.min(length, apart)));
}

/**
 * Lowers the layout's stress by moving one pair of nodes at a time towards its distance, in ever smaller steps.
 * @param {number[][]} distances
 * @param {() => number} random
 */
function relax(distances, random) {
  const points = distances.map(() => ({ x: random(), y: random() }));
  const pairs = distances.flatMap((from, a) => range(a).map((b) => ({ a: points[a], b: points[b], distance: from[b], turn: 0 })));
  const boldest = pairs.reduce((most, { distance }) => Math.max(most, distance ** 2), 1);
  for (const round of range(rounds)) {
    const rate = boldest * (0.05 / boldest) ** (round / (rounds - 1));
    for (const pair of pairs) pair.turn = random();
    for (const { a, b, distance } of pairs.sort((p, q) => p.turn - q.turn)) {
      const [x, y] = [a.x - b.x, a.y - b.y];
      const pull = (Math.min(rate / distance ** 2, 1) * (1 - distance / (Math.hypot(x, y) || 1))) / 2;
      [a.x, a.y, b.x, b.y] = [a.x - pull * x, a.y - pull * y, b.x + pull * x, b.y + pull * y];
    }
  }
  return points;
}

/**
 * @param {Point[]} points
 * @param {Link[]} links
 */
function crossings(points, links) {
  /** @type {(a: number, b: number, c: number) => number} */
  const side = (a, b, c) => (points[b].x - points[a].x) * (points[c].y - points[a].y) - (points[b].y - points[a].y) * (points[c].x - points[a].x);
  return links.reduce((sum, [a, b]) => sum + links.filter(([c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0).length, 0);
}

/**
 * Turns points so that they lie widest from left to right, with the first on the left, and fits them to a box.
 * @param {Point[]} points
 * @param {number} width
 * @param {number} height
 */
function fitted(points, width, height) {
  const mean = (/** @type {(p: Point) => number} */ of) => points.reduce((sum, p) => sum + of(p), 0) / points.length;
  const [midX, midY] = [mean((p) => p.x), mean((p) => p.y)];
  const angle = Math.atan2(2 * mean((p) => (p.x - midX) * (p.y - midY)), mean((p) => (p.x - midX) ** 2 - (p.y - midY) ** 2)) / 2;
  const turned = points.map((p) => ({ x: (p.x - midX) * Math.cos(angle) + (p.y - midY) * Math.sin(angle), y: (p.y - midY) * Math.cos(angle) - (p.x - midX) * Math.sin(angle) }));
  return inBox(turned.map(({ x, y }) => ({ x: turned[0].x > 0 ? -x : x, y })), width, height, 1.6);
}

/**
 * Scales points to a box, and centres them in it.
 * @param {Point[]} points
 * @param {number} width
 * @param {number} height
 * @param {number} stretch How much more one axis may grow than the other.
 */
export function inBox(points, width, height, stretch = 1) {
  const [across, down] = [points.map((p) => p.x), points.map((p) => p.y)].map((all) => {
    const [least, most] = [all.reduce((a, b) => Math.min(a, b)), all.reduce((a, b) => Math.max(a, b))];
    return { middle: (least + most) / 2, span: most - least || 1e-9 };
  });
  const limit = stretch * Math.min(width / across.span, height / down.span);
  const [scaleX, scaleY] = [Math.min(width / across.span, limit), Math.min(height / down.span, limit)];
  return points.map(({ x, y }) => ({ x: width / 2 + scaleX * (x - across.middle), y: height / 2 + scaleY * (y - down.middle) }));
}

/**
 * Returns a place in a box for each node: of several tries, the one where the fewest links cross.
 * @param {number} count
 * @param {Link[]} links Their lengths are near 1.
 * @param {number} width
 * @param {number} height
 */
export function layOut(count, links, width, height) {
  const [distances, random] = [distancesOf(count, links), randomNumbers(1234567)];
  const layouts = range(count > 40 ? 2 : tries).map(() => relax(distances, random)).map((points) => ({ points, crossed: crossings(points, links) }));
  return fitted(layouts.reduce((best, layout) => (layout.crossed < best.crossed ? layout : best)).points, width, height);
}
