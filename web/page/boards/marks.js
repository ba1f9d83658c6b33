// A grid in which any empty cell can be marked: tic-tac-toe and gomoku.

import { classes, html, range, svg } from '../dom.js';
import { arrowKeys, fileName, markMoves, markWinners, moveButton, readRows, sideOf } from './parts.js';

/** @param {number} side */
export function pencilMark(side) {
  return svg('svg', { class: `pencil side${side}`, viewBox: '0 0 100 100' },
    side ? svg('circle', { cx: 50, cy: 50, r: 33 }) : svg('path', { d: 'M20 20 80 80M80 20 20 80' }));
}

/** @param {number} side */
export function stone(side) {
  return svg('svg', { class: `stone side${side}`, viewBox: '0 0 100 100' },
    svg('circle', { cx: 50, cy: 50, r: 46 }),
    side ? svg('circle', { class: 'emblem', cx: 50, cy: 50, r: 16 }) : svg('path', { class: 'emblem', d: 'M37 37 63 63M63 37 37 63' }));
}

/**
 * @param {import('../engine.js').State} state
 * @param {import('./index.js').Table} table
 * @param {'paper' | 'stones'} material
 * @param {(side: number) => Element} drawMark
 * @returns {import('./index.js').Board}
 */
export function markBoard(state, table, material, drawMark) {
  const rows = readRows(state.position);
  const [width, height] = [rows[0].length, rows.length];
  const names = material === 'paper' ? ['X', 'O'] : ['black', 'white'];
  const cells = rows.flatMap((row, y) => row.map((cell, x) => {
    const square = `${fileName(x)}${height - y}`;
    const kind = classes('cell', !cell && 'empty', square === state.history.at(-1)?.move && 'last');
    return moveButton(state, table, square, { class: kind, 'aria-label': `${square}, ${cell ? names[sideOf(cell)] : 'empty'}` },
      drawMark(cell ? sideOf(cell) : state.turn));
  }));
  const rules = range(width).map((x) => `M${x + 0.5} .5V${height - 0.5}`).join('') + range(height).map((y) => `M.5 ${y + 0.5}H${width - 0.5}`).join('');
  const element = html('div', { class: `board marks ${material}`, style: { '--columns': width, '--rows': height } },
    html('div', { class: 'ranks', 'aria-hidden': 'true' }, ...range(height).map((y) => html('span', {}, `${height - y}`))),
    html('div', { class: 'cells' }, material === 'stones' && svg('svg', { class: 'rules', viewBox: `0 0 ${width} ${height}` }, svg('path', { d: rules })), ...cells),
    html('div', { class: 'files', 'aria-hidden': 'true' }, ...range(width).map((x) => html('span', {}, fileName(x)))));
  markWinners(state, element, (x, rank) => cells[(height - rank) * width + x]);
  arrowKeys(element, cells, width);
  return { element, mark: markMoves(element) };
}
