// Picks the board for a game. A board draws the position text and offers the
// engine's legal moves: it knows notation, but no rules.

import { html } from '../dom.js';
import { splitGame } from '../names.js';
import { chessBoard } from './chess.js';
import { columnBoard, disc } from './columns.js';
import { heapBoard } from './heaps.js';
import { markBoard, pencilMark, stone } from './marks.js';
import { markMoves, moveButton } from './parts.js';
import { piece } from './pieces.js';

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

/**
 * @typedef {object} Look
 * @property {[string, string]} sides
 * @property {(side: number) => Element} token
 * @property {(state: State, table: Table) => Board} board
 * @property {number} valuedMoves The most moves whose values fit on the board.
 */

/** @type {Look} */
const plain = {
  sides: ['Player 1', 'Player 2'],
  token: (side) => html('span', { class: `numbered side${side}` }, `${side + 1}`),
  board: listBoard,
  valuedMoves: 64,
};

/** @type {Look} */
const stones = { sides: ['Black', 'White'], token: stone, board: (state, table) => markBoard(state, table, 'stones', stone), valuedMoves: 0 };

/** @type {Map<string, Look>} */
const looks = new Map([
  ['chess', { sides: ['White', 'Black'], token: (side) => piece(side ? 'k' : 'K'), board: chessBoard, valuedMoves: 0 }],
  ['connect4', { sides: ['Red', 'Yellow'], token: disc, board: columnBoard, valuedMoves: 16 }],
  ['tictactoe', { sides: ['X', 'O'], token: pencilMark, board: (state, table) => markBoard(state, table, 'paper', pencilMark), valuedMoves: 49 }],
  ['gomoku', stones],
  ['gomokufreestyle', stones],
  ['nim', { ...plain, board: (state, table) => heapBoard(state, table, 'take') }],
  ['grundy', { ...plain, board: (state, table) => heapBoard(state, table, 'split') }],
]);

/** @param {string} game */
const lookOf = (game) => looks.get(splitGame(game).base) ?? plain;

/** @type {(game: string, side: number) => string} */
export const sideName = (game, side) => lookOf(game).sides[side];

/** @type {(game: string, side: number) => HTMLElement} */
export const sideToken = (game, side) => html('span', { class: 'token', 'aria-hidden': 'true' }, lookOf(game).token(side));

/** @type {(state: State, table: Table) => Board} */
export const drawBoard = (state, table) => lookOf(state.game).board(state, table);

/** @param {State} state */
export const valuesEveryMove = (state) => state.moves.length <= lookOf(state.game).valuedMoves;

/**
 * Serves a game that has no board of its own.
 * @param {State} state
 * @param {Table} table
 * @returns {Board}
 */
function listBoard(state, table) {
  const element = html('div', { class: 'board listed' },
    html('pre', {}, state.diagram || state.position),
    html('div', { class: 'toolbar' }, ...state.moves.map(({ move, name }) => moveButton(state, table, move, { class: 'button' }, name))));
  return { element, mark: markMoves(element) };
}
