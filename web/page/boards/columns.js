// A frame that discs are dropped into.

import { html, range, slideIn, svg } from '../dom.js';
import { arrowKeys, markMoves, markWinners, moveButton, readRows, sideOf } from './parts.js';

/** @param {number} side */
export function disc(side) {
  return svg('svg', { class: `disc side${side}`, viewBox: '0 0 100 100' },
    svg('circle', { cx: 50, cy: 50, r: 47 }),
    side ? svg('circle', { class: 'emblem', cx: 50, cy: 50, r: 19 }) : svg('path', { class: 'emblem', d: 'M50 27 73 50 50 73 27 50z' }));
}

/** @type {import('./index.js').Look['board']} */
export function columnBoard(state, table) {
  const rows = readRows(state.position);
  const lastColumn = Number(state.history.at(-1)?.move) - 1;
  const columns = range(rows[0].length).map((x) => {
    const cells = rows.map((row) => row[x]);
    const top = cells.findIndex(Boolean);
    const holes = cells.map((cell, y) => html('span', { class: x === lastColumn && y === top ? 'hole last' : 'hole' }, cell && disc(sideOf(cell))));
    if (x === lastColumn && table.advanced) slideIn(holes[top].children[0], 0, -1.25 * (top + 1), 110 * Math.sqrt(top + 1), 'ease-in');
    const contents = cells.filter(Boolean).reverse().map((cell) => (sideOf(cell) ? 'yellow' : 'red')).join(', ') || 'empty';
    return moveButton(state, table, `${x + 1}`, { class: 'column', 'aria-label': `Column ${x + 1}: ${contents}` },
      html('span', { class: 'held' }, disc(state.turn)), html('span', { class: 'shaft' }, ...holes), html('span', { class: 'number' }, `${x + 1}`));
  });
  const element = html('div', { class: 'board columns', style: { '--columns': columns.length, '--rows': rows.length + 1.3 } }, ...columns);
  markWinners(state, element, (x, rank) => columns[x].querySelectorAll('.hole')[rows.length - rank]);
  arrowKeys(element, columns, columns.length);
  return { element, mark: markMoves(element) };
}
