// A board of cells: what stands on them, the last move, and the best one.

import { animated, classes, fill, html, range, slideIn, svg } from '../dom.js';
import { Hand } from './hand.js';
import { arrowKeys, markMoves, valueLabel } from './parts.js';
import { drawPiece } from './pieces.js';
import { rack } from './rack.js';
import { surfaceOf } from './surfaces.js';

/** @import { State } from '../engine.js' */
/** @import { Board, Table } from './index.js' */
/** @import { Surface } from './surfaces.js' */

/** @typedef {{name: string, symbol: string, owner: 0 | 1, figure: string, count: number}} Piece */

/**
 * The field "board" of a state. Cells count from the top left.
 * @typedef {object} Grid
 * @property {number} columns
 * @property {number} rows
 * @property {boolean} hexagons
 * @property {string} surface
 * @property {boolean} facing
 * @property {boolean} borders
 * @property {[string, string]} colors
 * @property {Piece[]} pieces
 * @property {string[]} columnNames None where each cell shows its own name.
 * @property {string[]} rowNames
 * @property {string[]} names
 * @property {number[]} gaps
 * @property {[number, number][]} links
 * @property {number[]} cells Each is 0, or 1 + an index into pieces.
 * @property {number[]} before The cells a move ago.
 * @property {number[]} last
 * @property {number[]} winning
 * @property {number[]} checked
 * @property {number[][]} touches By legal move.
 * @property {number[]} leaves By legal move: what its last cell holds afterwards.
 */

/**
 * @param {State} state
 * @param {Grid} grid
 * @param {Table} table
 * @returns {Board}
 */
export function gridBoard(state, grid, table) {
  const hand = new Hand(state, grid, table);
  const upright = grid.surface === 'rack' && !grid.hexagons;
  const surface = upright ? undefined : lay(grid, table, hand);
  const board = surface?.element ?? rack(grid, table, hand);
  board.classList.toggle('won', grid.winning.length > 0);
  const element = html('div', { class: 'board-and-extras' }, board, hand.extras);
  const markCells = markMoves(element);
  return {
    element,
    flips: grid.facing && !upright,
    mark(values, best) {
      markCells(values, best);
      const touches = grid.touches[state.moves.findIndex(({ move }) => move === best)];
      if (surface && touches) fill(surface.overlay, ...touches.slice(1).map((to, i) => arrow(surface.centre(touches[i]), surface.centre(to))));
    },
  };
}

/**
 * @param {Grid} grid
 * @param {Table} table
 * @param {Hand} hand
 */
function lay(grid, table, hand) {
  const flipped = grid.facing && table.flipped;
  const empty = range(grid.cells.length).filter((cell) => !grid.cells[cell] && !grid.gaps.includes(cell));
  // Where any empty cell will do, dots on them all would say nothing.
  const dotted = empty.some((cell) => !hand.begunBy([cell]).length);
  const buttons = grid.cells.map((_, cell) => cellButton(grid, cell, hand, dotted));
  const inOrder = flipped ? buttons.toReversed() : buttons;
  const surface = surfaceOf(grid, inOrder, flipped);
  arrowKeys(surface.element, inOrder, grid.columns);
  if (table.advanced) animateLastMove(grid, buttons, surface);
  return surface;
}

/**
 * @param {Grid} grid
 * @param {number} cell
 * @param {Hand} hand
 * @param {boolean} dotted
 */
function cellButton(grid, cell, hand, dotted) {
  if (grid.gaps.includes(cell)) return html('button', { class: 'cell gap', disabled: true, 'aria-hidden': 'true' });
  const name = grid.names[cell];
  const piece = grid.pieces[grid.cells[cell] - 1];
  const offers = hand.begunBy([cell]);
  const shown = piece ?? grid.pieces[(offers.find(({ touches }) => touches.length === 1)?.leaves ?? 0) - 1];
  return hand.bind(html('button', {
    class: classes('cell', piece ? 'occupied' : 'empty', !piece && dotted && offers.length && 'open',
      grid.last.includes(cell) && 'last', grid.winning.includes(cell) && 'winning', grid.checked.includes(cell) && 'check'),
    'data-key': grid.names.indexOf(name) === cell ? name : `${name}:${cell}`, 'data-name': !grid.columnNames.length && name,
    'aria-label': `${name}, ${piece?.name ?? 'empty'}`,
  }, shown && drawPiece(grid, shown), html('span', { class: 'dot' }), valueLabel()), cell);
}

/**
 * Slides the piece that moved, and turns over those that changed.
 * @param {Grid} grid
 * @param {HTMLElement[]} buttons
 * @param {Surface} surface
 */
function animateLastMove({ cells, before, last }, buttons, { centre }) {
  const [from, to] = last;
  const moved = before[from] && cells[to] && buttons[to].querySelector('svg');
  if (moved) slideIn(moved, centre(from).x - centre(to).x, centre(from).y - centre(to).y);
  if (!animated()) return;
  cells.forEach((now, cell) => {
    if (now && before[cell] && now !== before[cell] && !last.includes(cell)) buttons[cell].querySelector('svg')?.animate({ scale: ['0 1', '1 1'] }, 260);
  });
}

/** @type {(from: {x: number, y: number}, to: {x: number, y: number}) => SVGElement} */
function arrow(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg('path', { d: `M.28 -.08H${length - 0.4}v-.14l.4 .22-.4 .22v-.14H.28z`, transform: `translate(${from.x} ${from.y}) rotate(${degrees})` });
}
