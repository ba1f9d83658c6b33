// What the boards share.

import { fill, html } from '../dom.js';
import { tell } from '../notice.js';
import { describe } from '../value.js';

/** @import { State } from '../engine.js' */
/** @import { Board, Table } from './index.js' */

/** @param {number} column */
export const fileName = (column) => String.fromCharCode(97 + column);

/** Is where markMoves shows a move's value: the last child of its button. */
export const valueLabel = () => html('span', { class: 'value' });

/**
 * Returns a button that plays move, if the user may move. It stays focusable if not.
 * @param {Table} table
 * @param {string} move
 * @param {import('../dom.js').Attributes} attributes
 * @param {...import('../dom.js').Child} children
 */
export function moveButton({ playable, play }, move, attributes, ...children) {
  return html('button', {
    'data-key': move, 'data-move': playable && move, 'aria-disabled': !playable && 'true', onclick: () => playable && play(move), ...attributes,
  }, ...children, valueLabel());
}

/**
 * Says why the user may not move.
 * @param {State} state
 */
export function refuseTurn({ over, ending }) {
  tell(over ? `The game is over${ending && `: ${ending}`}.` : 'It is the engine’s turn.', 'remark');
}

/**
 * Drops the second click of a double click, which would land on the next position.
 * @param {HTMLElement} element
 */
export function singleClicks(element) {
  element.addEventListener('click', (event) => {
    if (event.detail < 2 || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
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
 * Makes buttons one stop for Tab, within which the arrow keys move.
 * @param {HTMLElement} container
 * @param {HTMLElement[]} buttons In reading order.
 * @param {number} width
 */
export function arrowKeys(container, buttons, width) {
  /** @param {EventTarget | null} chosen */
  const makeStop = (chosen) => buttons.forEach((button) => (button.tabIndex = button === chosen ? 0 : -1));
  makeStop(buttons.find((button) => button.hasAttribute('data-move')) ?? buttons.find((button) => !button.matches(':disabled')) ?? null);
  container.addEventListener('focusin', ({ target }) => buttons.some((button) => button === target) && makeStop(target));
  container.addEventListener('keydown', (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    const at = buttons.findIndex((button) => button === event.target);
    if (!step || at < 0) return;
    event.preventDefault();
    let next = at + step;
    while (buttons[next]?.matches(':disabled')) next += step;
    buttons[next]?.focus();
  });
}
