// Puzzles on a weighted graph, whose nodes are drawn round a circle.

import { svg } from '../dom.js';
import { box, canvas, words } from './parts.js';

/** @import { Moment, Scene } from './index.js' */
/** @typedef {[from: string, to: string, cost?: number]} Edge */

const size = 520;
const mostNodes = 64;
/** With more edges than this, only those travelled are drawn. */
const mostEdges = 30;

/**
 * @param {Moment} moment
 * @param {{nodes: string[], edges: Edge[], route: string[], goals: string[], arrows: boolean}} network
 */
function drawNetwork(moment, { nodes, edges, route, goals, arrows }) {
  const radius = Math.min(26, 640 / nodes.length);
  const places = new Map(nodes.map((name, i) => {
    const angle = (2 * Math.PI * i) / nodes.length;
    return [name, { x: size / 2 + 215 * Math.sin(angle), y: size / 2 - 215 * Math.cos(angle) }];
  }));
  /** @type {(from: string, to: string) => boolean} */
  const travelled = (from, to) => route.some((name, i) => name === from && route[i + 1] === to);
  const shown = edges.flatMap(([from, to, cost = 1]) => {
    const [a, b, used] = [places.get(from), places.get(to), travelled(from, to) || (!arrows && travelled(to, from))];
    return a && b && a !== b && (used || edges.length <= mostEdges) ? [{ a, b, cost, kind: used ? 'used' : '' }] : [];
  });
  const lines = shown.map(({ a, b, kind }) => svg('path', {
    class: `edge ${kind}`, d: `M0 0H${Math.hypot(b.x - a.x, b.y - a.y) - radius - 3}${arrows ? 'm-11-6 11 6-11 6' : ''}`,
    transform: `translate(${a.x} ${a.y}) rotate(${(Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI})`,
  }));
  // A cost sits short of the middle, where diagonals cross and opposite edges meet.
  const costs = nodes.length > 20 ? [] : shown.map(({ a, b, cost, kind }) => words(a.x + 0.46 * (b.x - a.x), a.y + 0.46 * (b.y - a.y), cost, `cost ${kind}`));
  return canvas(moment, size, size, ...lines, ...costs, ...[...places].map(([name, { x, y }]) => {
    const length = Math.max(2 * radius, 0.45 * radius * name.length);
    const kind = name === route.at(-1) ? 'here' : route.includes(name) ? 'used' : '';
    return svg('g', { class: `node ${kind}`, style: { 'font-size': `${Math.max(0.7 * radius, 10)}px` } },
      goals.includes(name) && box('goal', x - length / 2 - 5, y - radius - 5, length + 10, 2 * radius + 10, radius + 5),
      box('', x - length / 2, y - radius, length, 2 * radius, radius), words(x, y, name));
  }));
}

/** @type {Scene} */
export function tour(moment) {
  const distances = moment.start.position.split('/').map((row) => row.split(',').map(Number));
  if (distances.length > mostNodes) return undefined;
  const arrows = distances.some((row, i) => row.some((distance, j) => distance !== distances[j][i]));
  const edges = distances.flatMap((row, i) => row.flatMap((distance, j) => (arrows || i < j ? [/** @type {Edge} */ ([`${i + 1}`, `${j + 1}`, distance])] : [])));
  return drawNetwork(moment, { nodes: distances.map((_, i) => `${i + 1}`), edges, route: ['1', ...moment.moves], goals: ['1'], arrows });
}

/** @type {Scene} */
export function graph(moment) {
  /** @type {{start: string, goals: string[], edges?: Edge[]}} */
  const { start, goals, edges = [] } = JSON.parse(moment.start.position);
  const nodes = [...new Set([start, ...edges.flatMap(([from, to]) => [from, to]), ...goals])];
  if (nodes.length > mostNodes) return undefined;
  // A move is one word, so it writes a space in a name as an underscore.
  const route = [start, ...moment.moves.map((move) => nodes.find((name) => name.replace(/\s/g, '_') === move) ?? move)];
  return drawNetwork(moment, { nodes, edges, route, goals, arrows: true });
}
