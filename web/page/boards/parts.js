// What the boards share.

import { fill, html } from '../dom.js';
import { describe } from '../value.js';

/** @import { State } from '../engine.js' */
/** @import { Board, Table } from './index.js' */

/**
 * Reads FEN-like text into rows from the top, with "" for an empty cell.
 * @param {string} position
 */
export function readRows(position) {
  return position.split(' ')[0].split('/').map((row) =>
    (row.match(/\d+|\D/g) ?? []).flatMap((part) => (/\d/.test(part) ? Array.from({ length: Number(part) }, () => '') : [part])));
}

/** @param {number} column */
export const fileName = (column) => String.fromCharCode(97 + column);

/** @param {string} cell */
export const sideOf = (cell) => (cell === 'x' ? 0 : 1);

/**
 * Returns a button that plays move if it is legal. It stays focusable if not.
 * @param {State} state
 * @param {Table} table
 * @param {string} move
 * @param {import('../dom.js').Attributes} attributes
 * @param {...import('../dom.js').Child} children
 */
export function moveButton(state, table, move, attributes, ...children) {
  // Where the list is cut short, the engine judges the move once it is played.
  const open = table.playable && (state.moreMoves > 0 || state.moves.some((legal) => legal.move === move));
  return html('button', {
    'data-key': move, 'data-move': open && move, 'aria-disabled': !open && 'true', onclick: () => open && table.play(move), ...attributes,
  }, ...children, html('span', { class: 'value' }));
}

/**
 * Returns the mark method of a board made of moveButtons.
 * @param {HTMLElement} board
 * @returns {Board['mark']}
 */
export function markMoves(board) {
  return (values, best) => {
    for (const button of board.querySelectorAll('[data-move]')) {
      const move = button.getAttribute('data-move') ?? '';
      const value = values.get(move);
      const label = /** @type {HTMLElement} */ (button.lastElementChild);
      const [verdict, distance] = value ? describe(value) : [];
      button.classList.toggle('best', move === best);
      label.className = `value ${value?.proved ?? ''}`;
      fill(label, verdict && html('b', {}, verdict), distance && html('small', {}, ` ${distance}`));
      button.ariaDescription = label.textContent;
    }
  };
}

/**
 * Sets the cells of a winning line apart from the rest of a board.
 * @param {State} state
 * @param {HTMLElement} board
 * @param {(column: number, rank: number) => Element} cellAt Columns count from 0, and ranks from 1.
 */
export function markWinners({ winningCells }, board, cellAt) {
  board.classList.toggle('won', winningCells.length > 0);
  for (const name of winningCells) cellAt(name.charCodeAt(0) - 97, Number(name.slice(1))).classList.add('winning');
}

/**
 * Makes buttons one stop for Tab, within which the arrow keys move.
 * @param {HTMLElement} container
 * @param {HTMLElement[]} buttons In reading order.
 * @param {number} width
 */
export function arrowKeys(container, buttons, width) {
  /** @param {EventTarget | null} chosen */
  const makeStop = (chosen) => buttons.forEach((button) => (button.tabIndex = button === chosen ? 0 : -1));
  makeStop(buttons.find((button) => button.hasAttribute('data-move')) ?? buttons[0]);
  container.addEventListener('focusin', ({ target }) => buttons.some((button) => button === target) && makeStop(target));
  container.addEventListener('keydown', (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    const at = buttons.findIndex((button) => button === event.target);
    if (!step || at < 0) return;
    event.preventDefault();
    buttons[at + step]?.focus();
  });
}
