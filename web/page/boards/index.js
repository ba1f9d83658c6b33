// Draws a game from what the engine says of its board. A board offers the
// engine's legal moves, and knows neither the rules nor the game's name.

import { html } from '../dom.js';
import { gridBoard } from './grid.js';
import { heapBoard } from './heaps.js';
import { markMoves, moveButton, singleClicks } from './parts.js';
import { emblemOf } from './pieces.js';

/** @import { State } from '../engine.js' */

/**
 * @typedef {object} Table How a board is to be used.
 * @property {boolean} playable Whether the user may move.
 * @property {boolean} advanced Whether to animate the last move.
 * @property {boolean} flipped
 * @property {(move: string) => void} play
 */

/**
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {(values: Map<string, import('../value.js').Value>, best: string) => void} mark Shows values by move, and points out one move.
 * @property {boolean} [flips]
 */

/** The most moves whose values fit on a board. */
const mostValues = 64;

/** @type {(state: State, side: number) => string} */
export const sideName = (state, side) => state.sides[side];

/** @type {(state: State, side: number) => HTMLElement} */
export function sideToken({ board }, side) {
  return html('span', { class: 'token', 'aria-hidden': 'true' },
    (board && emblemOf(board, side)) ?? html('span', { class: `numbered side${side}` }, `${side + 1}`));
}

/** @type {(state: State, table: Table) => Board} */
export function drawBoard(state, table) {
  const { board: grid, heaps } = state;
  const board = grid ? gridBoard(state, grid, table) : heaps ? heapBoard(state, heaps, table) : listBoard(state, table);
  singleClicks(board.element);
  // The evaluation bar takes the players' colours.
  for (const side of [0, 1]) document.documentElement.style.setProperty(`--side${side}`, grid && emblemOf(grid, side) ? `var(--${grid.colors[side]})` : '');
  return board;
}

/**
 * Reports whether each move has a place of its own on the board, with room for its value.
 * @param {State} state
 */
export function valuesEveryMove({ board, moves }) {
  if (moves.length > mostValues) return false;
  return !board || ((board.surface === 'rack' || board.cells.length <= mostValues) && board.touches.every(({ length }) => length <= 1));
}

/**
 * Serves a game that has no board of its own.
 * @param {State} state
 * @param {Table} table
 * @returns {Board}
 */
function listBoard(state, table) {
  const picture = state.diagram || state.position;
  const element = html('div', { class: 'board listed' },
    picture && html('pre', {}, picture),
    html('div', { class: 'toolbar' }, ...state.moves.map(({ move, name }) => moveButton(table, move, { class: 'button' }, name))));
  return { element, mark: markMoves(element) };
}
