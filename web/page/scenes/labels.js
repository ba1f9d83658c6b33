// Sets each name beside its dot, where it covers the least.

/** @import { Point } from './layout.js' */
/** @typedef {Point & {width: number, height: number, weight: number}} Patch Its point is its centre. */

/** How far from its dot a name may stand, in halves of its size. The earlier are preferred. */
const sides = [[0, -1], [0, 1], [1, 0], [-1, 0], [0.8, -1], [-0.8, -1], [0.8, 1], [-0.8, 1]];
const gap = 11;

/** @type {(a: Patch, b: Patch) => number} */
const overlap = (a, b) =>
  Math.max((a.width + b.width) / 2 - Math.abs(a.x - b.x), 0) * Math.max((a.height + b.height) / 2 - Math.abs(a.y - b.y), 0) * b.weight;

/**
 * Returns the centre of each name.
 * @param {Map<string, Point>} places
 * @param {[Point, Point][]} lines Each has a cost near its middle.
 * @param {number} fontSize
 * @param {[least: number, most: number]} across The room from left to right.
 */
export function placeLabels(places, lines, fontSize, [least, most]) {
  /** @type {Patch[]} */
  const drawn = [
    ...[...places.values()].map((point) => ({ ...point, width: 20, height: 20, weight: 4 })),
    ...lines.flatMap(([a, b]) => [0.15, 0.3, 0.46, 0.7, 0.85].map((share) => ({
      x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y), ...(share === 0.46 ? { width: 28, height: 16, weight: 4 } : { width: 6, height: 6, weight: 1 }),
    }))),
  ];
  /** @type {Map<string, Patch>} */
  const labels = new Map();
  // The second pass lets the first names make way for the later ones.
  for (const [name, { x, y }] of [...places, ...places]) {
    labels.delete(name);
    const [width, others] = [0.62 * fontSize * name.length, [...drawn, ...labels.values()]];
    const tried = sides.map(([right, down]) => {
      const middle = x + right * (width / 2 + (down ? 0 : gap));
      const patch = { x: Math.min(Math.max(middle, least + width / 2), most - width / 2), y: y + down * (fontSize / 2 + gap), width, height: fontSize, weight: 4 };
      return { patch, covered: others.reduce((sum, other) => sum + overlap(patch, other), 0) };
    });
    labels.set(name, tried.reduce((best, next) => (next.covered < best.covered ? next : best)).patch);
  }
  return labels;
}
