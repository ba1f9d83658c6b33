// Lays a board's cells out, with their coordinates, lines and borders.

import { html, range, svg } from '../dom.js';

/** @import { Grid } from './grid.js' */

/**
 * @typedef {object} Surface
 * @property {HTMLElement} element
 * @property {SVGElement} overlay Lies over the cells. Its unit is a cell's width.
 * @property {(cell: number) => {x: number, y: number}} centre A cell's place in the overlay.
 */

/**
 * @param {Grid} grid
 * @param {HTMLElement[]} buttons One for each cell, in reading order.
 * @param {boolean} flipped
 * @returns {Surface}
 */
export function surfaceOf(grid, buttons, flipped) {
  const seen = flipped ? { ...grid, columnNames: grid.columnNames.toReversed(), rowNames: grid.rowNames.toReversed() } : grid;
  /** @param {number} cell */
  const place = (cell) => {
    const at = flipped ? buttons.length - 1 - cell : cell;
    return [at % grid.columns, Math.floor(at / grid.columns)];
  };
  if (grid.hexagons) {
    const { element, overlay } = hexagons(seen, buttons);
    return { element, overlay, centre: (cell) => hexCentre(place(cell)[0], place(cell)[1]) };
  }
  /** @type {Surface['centre']} */
  const centre = (cell) => ({ x: place(cell)[0] + 0.5, y: place(cell)[1] + 0.5 });
  const overlay = layer('arrows', grid.columns, grid.rows);
  return { element: grid.surface === 'checks' ? checks(seen, buttons, overlay) : ruled(seen, buttons, overlay, centre), overlay, centre };
}

/** @type {(kind: string, width: number, height: number, ...children: (Element | false)[]) => SVGElement} */
const layer = (kind, width, height, ...children) => svg('svg', { class: kind, viewBox: `0 0 ${width} ${height}`, 'aria-hidden': 'true' }, ...children);

/**
 * Light and dark squares, with their coordinates inside.
 * @param {Grid} grid
 * @param {HTMLElement[]} buttons
 * @param {SVGElement} overlay
 */
function checks(grid, buttons, overlay) {
  const { columns, rows, columnNames, rowNames } = grid;
  buttons.forEach((button, at) => {
    const [x, y] = [at % columns, Math.floor(at / columns)];
    button.classList.add('square');
    button.classList.toggle('dark', (x + rows - y) % 2 === 1);
    if (x === 0 && rowNames.length) button.dataset.rank = rowNames[y];
    if (y === rows - 1 && columnNames.length) button.dataset.file = columnNames[x];
  });
  return html('div', { class: 'board chess', style: { '--columns': columns, '--rows': rows } }, ...buttons, overlay, squareBorders(grid));
}

/**
 * Any other squares, with their coordinates outside.
 * @param {Grid} grid
 * @param {HTMLElement[]} buttons
 * @param {SVGElement} overlay
 * @param {Surface['centre']} centre
 */
function ruled(grid, buttons, overlay, centre) {
  const { columns, rows, surface, links } = grid;
  const lines = links.length
    ? links.map(([from, to]) => `M${centre(from).x} ${centre(from).y}L${centre(to).x} ${centre(to).y}`)
    : [...range(columns).map((x) => `M${x + 0.5} .5V${rows - 0.5}`), ...range(rows).map((y) => `M.5 ${y + 0.5}H${columns - 0.5}`)];
  /** @type {(kind: string, names: string[]) => HTMLElement} */
  const labels = (kind, names) => html('div', { class: kind, 'aria-hidden': 'true' }, ...names.map((name) => html('span', {}, name)));
  return html('div', { class: `board marks ${surface}-surface`, style: { '--columns': columns, '--rows': rows } },
    labels('ranks', grid.rowNames),
    html('div', { class: 'cells' }, surface === 'lines' && layer('rules', columns, rows, svg('path', { d: lines.join('') })), ...buttons, overlay, squareBorders(grid)),
    labels('files', grid.columnNames));
}

/** @param {Grid} grid */
function squareBorders({ borders, colors, columns, rows }) {
  return borders && layer('borders', columns, rows,
    svg('path', { class: colors[0], d: `M0 0H${columns}M0 ${rows}H${columns}` }), svg('path', { class: colors[1], d: `M0 0V${rows}M${columns} 0V${rows}` }));
}

/** A hexagon is 1 wide and stands on a corner, which is this far from its centre. */
const radius = 1 / Math.sqrt(3);
/** The room round the hexagons, for their coordinates. */
const margin = 0.6;

/** @type {(column: number, row: number) => {x: number, y: number}} */
const hexCentre = (column, row) => ({ x: margin + 0.5 + column + row / 2, y: margin + radius * (1 + 1.5 * row) });

/**
 * Returns corners of a hexagon, which count clockwise from its top.
 * @type {(column: number, row: number, ...corners: number[]) => string}
 */
function corners(column, row, ...which) {
  const { x, y } = hexCentre(column, row);
  return which.map((i) => `${(x + radius * Math.sin((i * Math.PI) / 3)).toFixed(3)} ${(y - radius * Math.cos((i * Math.PI) / 3)).toFixed(3)} `).join('');
}

/**
 * @param {Grid} grid
 * @param {HTMLElement[]} buttons
 */
function hexagons({ columns, rows, surface, borders, colors, columnNames, rowNames }, buttons) {
  const far = hexCentre(columns - 1, rows - 1);
  const [width, height] = [far.x + 0.5 + margin, far.y + radius + margin];
  let outlines = '';
  buttons.forEach((button, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const { x, y } = hexCentre(column, row);
    Object.assign(button.style, { left: `${(100 * (x - 0.5)) / width}%`, top: `${(100 * (y - 0.5)) / height}%` });
    if (!button.classList.contains('gap')) outlines += `M${corners(column, row, 0, 1, 2, 3, 4, 5)}z`;
  });
  /** @type {(count: number, part: (i: number) => string) => string} */
  const edge = (count, part) => `M${range(count).map(part).join('')}`;
  const edges = [
    edge(columns, (x) => corners(x, 0, 5, 0, 1)) + edge(columns, (x) => corners(x, rows - 1, 4, 3, 2)),
    edge(rows, (y) => corners(0, y, 5, 4)) + edge(rows, (y) => corners(columns - 1, y, 1, 2)),
  ];
  /** @type {(name: string, at: {x: number, y: number}) => SVGElement} */
  const label = (name, at) => svg('text', at, name);
  const overlay = layer('arrows', width, height);
  const element = html('div', { class: `board hexagons ${surface}-surface`, style: { '--columns': width, '--rows': height } },
    layer('comb', width, height,
      ...(borders ? [svg('path', { class: 'rim', d: edges.join('') }), ...edges.map((d, side) => svg('path', { class: `edge ${colors[side]}`, d }))] : []),
      svg('path', { class: 'outlines', d: outlines }),
      ...columnNames.map((name, x) => label(name, { x: hexCentre(x, 0).x, y: 0.2 })),
      ...rowNames.map((name, y) => label(name, { x: hexCentre(0, y).x - 0.92, y: hexCentre(0, y).y }))),
    ...buttons, overlay);
  return { element, overlay };
}
