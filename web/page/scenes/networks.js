// Puzzles on a weighted graph: a user's own, and the travelling salesman's.

import { classes, svg } from '../dom.js';
import { placeLabels } from './labels.js';
import { inBox, layOut } from './layout.js';
import { canvas, once, words } from './parts.js';

/** @import { Moment, Scene } from './index.js' */
/** @import { Point } from './layout.js' */
/** @typedef {[from: string, to: string, cost?: number]} Edge */

/**
 * A line between two nodes. One that goes both ways has one cost, and one that is bent has a twin that does not.
 * @typedef {{from: string, to: string, cost: number, both: boolean, bent: boolean}} Road
 */

/**
 * @typedef {object} Network
 * @property {Map<string, Point>} places
 * @property {Map<string, Point>} [labels] Where the names stand, if they are too long for a disc.
 * @property {Road[]} roads
 * @property {string[]} goals
 * @property {boolean} crowded Whether only the roads travelled are drawn.
 */

const [width, height, margin] = [700, 500, 36];
const mostNodes = 100;
const mostRoads = 300;
/** With more roads than this on show, their costs are left out. */
const mostCosts = 60;

/**
 * Joins each edge with its way back, if that costs the same.
 * @param {Edge[]} edges
 */
function roadsOf(edges) {
  /** @type {Map<string, Road>} */
  const roads = new Map();
  for (const [from, to, cost = 1] of edges.filter(([from, to]) => from !== to)) {
    const back = roads.get(JSON.stringify([to, from]));
    if (back?.cost === cost) {
      back.both = true;
    } else {
      if (back) back.bent = true;
      roads.set(JSON.stringify([from, to]), { from, to, cost, both: false, bent: Boolean(back) });
    }
  }
  return [...roads.values()];
}

/**
 * Returns a road's line and its cost.
 * @param {Road} road
 * @param {Point[]} ends
 * @param {number} radius Of a node.
 * @param {string} kind
 */
function drawRoad({ cost, both, bent }, [a, b], radius, kind) {
  const [length, angle, bend] = [Math.hypot(b.x - a.x, b.y - a.y), Math.atan2(b.y - a.y, b.x - a.x), bent ? 14 : 0];
  // A cost sits short of the middle, where diagonals cross.
  const along = 0.46 * length;
  return [
    svg('path', {
      class: `edge ${kind}`, d: `M0 0Q${along} ${2 * bend} ${length - (both ? 0 : radius + 3)} ${bend / 3}${both ? '' : 'm-11-6 11 6-11 6'}`,
      transform: `translate(${a.x} ${a.y}) rotate(${(angle * 180) / Math.PI})`,
    }),
    words(a.x + along * Math.cos(angle) - bend * Math.sin(angle), a.y + along * Math.sin(angle) + bend * Math.cos(angle), cost, `cost ${kind}`),
  ];
}

/** @param {number} nodes */
const labelSize = (nodes) => Math.min(17, 8 + 150 / nodes);

/** A move is one word, so it has underscores for the spaces and quotes in a name. @param {string} name */
const moveTo = (name) => name.replace(/[\s"]/g, '_');

/**
 * @param {Moment} moment
 * @param {Network} network
 * @param {string[]} route
 */
function drawNetwork(moment, { places, labels, roads, goals, crowded }, route) {
  const radius = labels ? 8 : Math.max(Math.min(22, 520 / places.size), 10);
  const steps = new Set(route.slice(1).map((name, i) => JSON.stringify([route[i], name])));
  const drawn = roads.flatMap((road) => {
    const used = steps.has(JSON.stringify([road.from, road.to])) || (road.both && steps.has(JSON.stringify([road.to, road.from])));
    return used || !crowded ? [drawRoad(road, [road.from, road.to].map((name) => places.get(name) ?? { x: 0, y: 0 }), radius, used ? 'used' : '')] : [];
  });
  const nodes = [...places].map(([name, { x, y }]) => {
    const [open, label] = [moment.frame.moves.includes(moveTo(name)), labels?.get(name) ?? { x, y }];
    return svg('g', {
      class: classes('node', name === route.at(-1) ? 'here' : route.includes(name) && 'used', Boolean(labels) && 'dot', open && 'open'),
      style: { 'font-size': `${labels ? labelSize(places.size) : Math.max(0.8 * radius, 11)}px` }, onclick: () => moment.play(moveTo(name)),
    }, goals.includes(name) && svg('circle', { class: 'goal', cx: x, cy: y, r: radius + 5 }), svg('circle', { cx: x, cy: y, r: radius }), words(label.x, label.y, name));
  });
  return canvas(moment, width, height, svg('g', { transform: `translate(${margin} ${margin})` },
    ...drawn.map(([line]) => line), ...(drawn.length > mostCosts ? [] : drawn.map(([, cost]) => cost)), ...nodes));
}

const citiesOf = once((position) => {
  const distances = position.split('/', mostNodes + 1).map((row) => row.split(',').map(Number));
  if (distances.length > mostNodes || distances.some((row) => row.length !== distances.length || row.some(Number.isNaN))) return undefined;
  const roads = roadsOf(distances.flatMap((row, i) => row.map((distance, j) => /** @type {Edge} */ ([`${i + 1}`, `${j + 1}`, distance]))));
  const reach = height / 2 - margin;
  const places = new Map(distances.map((_, i) => {
    const angle = (2 * Math.PI * i) / distances.length;
    return [`${i + 1}`, { x: width / 2 - margin + 1.25 * reach * Math.sin(angle), y: reach - reach * Math.cos(angle) }];
  }));
  return { places, roads, goals: ['1'], crowded: roads.length > 30 };
});

/** Reads cities that are given by their coordinates, as in "EUC_2D 0,0/3,4". */
const chartOf = once((position) => {
  const rows = position.match(/^[A-Z]\w+ (.*)/)?.[1].split('/').map((row) => row.split(',').map(Number));
  return rows && inBox(rows.map(([x, y]) => ({ x, y: -y })), width - margin, height - margin)
    .map(({ x, y }) => `${(x + margin / 2).toFixed(1)} ${(y + margin / 2).toFixed(1)}`);
});

/** @type {Scene} */
export function tour(moment) {
  const [chart, route] = [chartOf(moment.start), ['1', ...moment.moves]];
  if (!chart) {
    const network = citiesOf(moment.start);
    return network && drawNetwork(moment, network, route);
  }
  const size = Math.min(Math.max(100 / Math.sqrt(chart.length), 1.5), 7);
  const visited = route.map((city) => chart[Number(city) - 1]);
  return canvas(moment, width, height,
    svg('path', { class: 'trail', 'stroke-width': size / 2, d: `M${visited.join('L')}` }),
    svg('path', { class: 'cities', 'stroke-width': size, d: `M${chart.join('h0M')}h0` }),
    svg('circle', { class: 'walker', r: 6, transform: `translate(${visited.at(-1)})` }));
}

const graphOf = once((position) => {
  /** @type {{start: string, goals: string[], edges?: Edge[]}} */
  const { start, goals, edges = [] } = JSON.parse(position);
  const names = [...new Set([start, ...edges.flatMap(([from, to]) => [from, to]), ...goals])];
  const roads = roadsOf(edges);
  if (names.length > mostNodes || roads.length > mostRoads) return undefined;
  // A dearer road is longer, though not so much as to crowd the cheap ones.
  const mean = roads.reduce((sum, { cost }) => sum + cost, 0) / roads.length || 1;
  /** @type {import('./layout.js').Link[]} */
  const links = roads.map(({ from, to, cost }) => [names.indexOf(from), names.indexOf(to), 0.75 + 0.25 * Math.min(cost / mean, 2)]);
  const points = layOut(names.length, links, width - 2 * margin, height - 2 * margin);
  const places = new Map(names.map((name, i) => [name, points[i]]));
  const lines = links.map(([from, to]) => /** @type {[Point, Point]} */ ([points[from], points[to]]));
  const labels = names.some((name) => name.length > 2) ? placeLabels(places, lines, labelSize(names.length), [-margin, width - margin]) : undefined;
  return { places, labels, roads, goals, crowded: false };
});

/** @type {Scene} */
export function graph(moment) {
  const network = graphOf(moment.start);
  if (!network) return undefined;
  const names = [...network.places.keys()];
  return drawNetwork(moment, network, [names[0], ...moment.moves.map((move) => names.find((name) => moveTo(name) === move) ?? move)]);
}
