// An upright rack that pieces are dropped into.

import { classes, html, range, slideIn } from '../dom.js';
import { arrowKeys, valueLabel } from './parts.js';
import { drawPiece } from './pieces.js';

/**
 * @param {import('./grid.js').Grid} grid
 * @param {import('./index.js').Table} table
 * @param {import('./hand.js').Hand} hand
 */
export function rack(grid, table, hand) {
  /** @param {number} held As in cells. */
  const draw = (held) => held > 0 && drawPiece(grid, grid.pieces[held - 1]);
  const columns = range(grid.columns).map((x) => {
    const cells = range(grid.rows).map((y) => y * grid.columns + x);
    const holes = cells.map((cell, y) => {
      const piece = draw(grid.cells[cell]);
      if (piece && table.advanced && grid.last.includes(cell)) slideIn(piece, 0, -1.25 * (y + 1), 110 * Math.sqrt(y + 1), 'ease-in');
      return html('span', { class: classes('hole', grid.last.includes(cell) && 'last', grid.winning.includes(cell) && 'winning') }, piece);
    });
    const contents = cells.flatMap((cell) => grid.pieces[grid.cells[cell] - 1]?.name ?? []).reverse().join(', ') || 'empty';
    const touched = cells.find((cell) => hand.begunBy([cell]).length) ?? x;
    const name = grid.names[touched];
    return hand.bind(html('button', { class: 'column', 'data-key': name, 'aria-label': `Column ${name}: ${contents}` },
      html('span', { class: 'held' }, draw(hand.begunBy([touched])[0]?.leaves ?? 0)),
      html('span', { class: 'shaft' }, ...holes), html('span', { class: 'number' }, name), valueLabel()), touched);
  });
  const element = html('div', { class: 'board columns', style: { '--columns': grid.columns, '--rows': grid.rows + 1.3 } }, ...columns);
  arrowKeys(element, columns, columns.length);
  return element;
}
