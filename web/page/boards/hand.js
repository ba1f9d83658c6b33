// Turns touches of cells into moves. A touch is a click, a press of Enter, or one end of a drag.

import { fill, html } from '../dom.js';
import { tell } from '../notice.js';
import { moveButton, refuseTurn, singleClicks } from './parts.js';
import { drawPiece } from './pieces.js';

/** @import { State } from '../engine.js' */
/** @import { Grid } from './grid.js' */
/** @import { Table } from './index.js' */

/** @typedef {{move: string, name: string, touches: number[], leaves: number}} Offer */

/** How far, in pixels, a pointer moves before a click becomes a drag. */
const dragThreshold = 6;

export class Hand {
  #state;
  #grid;
  #table;
  /** @type {Offer[]} */
  #offers;
  /** The start of a move. @type {number[]} */
  #touched = [];
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();
  /** Holds the moves that need no further touch, such as a pass. */
  extras = html('div', { class: 'toolbar extras' });

  /**
   * @param {State} state
   * @param {Grid} grid
   * @param {Table} table
   */
  constructor(state, grid, table) {
    this.#state = state;
    this.#grid = grid;
    this.#table = table;
    this.#offers = table.playable ? state.moves.map(({ move, name }, i) => ({ move, name, touches: grid.touches[i], leaves: grid.leaves[i] })) : [];
    this.#select([]);
  }

  /**
   * Returns the moves that begin with some touches.
   * @param {number[]} touched
   */
  begunBy(touched) {
    return this.#offers.filter(({ touches }) => touched.every((cell, i) => touches[i] === cell));
  }

  /**
   * Makes a button stand for a cell.
   * @param {HTMLElement} button
   * @param {number} cell
   */
  bind(button, cell) {
    const offers = this.begunBy([cell]);
    this.#buttons.set(cell, button);
    button.addEventListener('click', () => this.#touch(cell));
    if (!offers.length) button.ariaDisabled = 'true';
    else if (offers.length === 1 && offers[0].touches.length === 1) button.dataset.move = offers[0].move;
    else if (this.#grid.cells[cell]) {
      button.classList.add('movable');
      button.addEventListener('pointerdown', (event) => event.button === 0 && this.#touched.length < 2 && this.#drag(cell, event));
    }
    return button;
  }

  /** @param {number} cell */
  #touch(cell) {
    if (!this.#table.playable) return refuseTurn(this.#state);
    const goesOn = this.begunBy([...this.#touched, cell]).length > 0;
    if (!goesOn && this.#touched.includes(cell)) return this.#select([]);
    const touched = goesOn ? [...this.#touched, cell] : [cell];
    const offers = this.begunBy(touched);
    if (!offers.length) {
      tell(this.#refusal(cell), 'remark');
      this.#select([]);
    } else if (offers.some(({ touches }) => touches.length > touched.length)) this.#select(touched);
    else if (offers.length > 1) this.#ask(offers);
    else this.#table.play(offers[0].move);
  }

  /** @param {number} cell */
  #refusal(cell) {
    const { names, cells, surface, checked, touches } = this.#grid;
    const check = checked.length ? ': the king is in check' : '';
    if (this.#touched.length) return `No legal move goes from ${this.#touched.map((from) => names[from]).join(' to ')} to ${names[cell]}${check}.`;
    if (touches.every(({ length }) => !length)) return `The only legal move is ${this.#offers.map(({ name }) => name).join(' or ')}.`;
    const taken = cells[cell] && touches.every(([first]) => !cells[first]);
    if (taken) return surface === 'rack' ? `Column ${names[cell]} is full.` : `There is already a piece on ${names[cell]}.`;
    return `No legal move ${touches.some(({ length }) => length > 1) ? 'begins' : 'is'} on ${names[cell]}${check}.`;
  }

  /** @param {number[]} touched */
  #select(touched) {
    this.#touched = touched;
    const offers = this.begunBy(touched);
    const next = new Set(offers.map(({ touches }) => touches[touched.length]));
    for (const [cell, button] of this.#buttons) {
      button.ariaPressed = touched.includes(cell) ? 'true' : null;
      button.ariaDisabled = next.has(cell) || this.begunBy([cell]).length ? null : 'true';
      button.classList.toggle('target', touched.length > 0 && next.has(cell));
    }
    const whole = offers.filter(({ touches }) => touches.length === touched.length);
    fill(this.extras, ...whole.map(({ move, name }) => moveButton(this.#table, move, { class: 'button' }, name)));
  }

  /**
   * Asks which of the moves that share their touches is meant.
   * @param {Offer[]} offers
   */
  #ask(offers) {
    const promotes = offers.every(({ leaves }) => leaves) && new Set(offers.map(({ leaves }) => leaves)).size === offers.length;
    const choices = (promotes ? offers.toSorted((a, b) => b.leaves - a.leaves) : offers).map(({ move, name, leaves }) => {
      const piece = this.#grid.pieces[leaves - 1];
      const onclick = () => {
        dialog.close();
        this.#table.play(move);
      };
      return html('button', { class: !promotes && 'button', 'data-move': move, 'aria-label': promotes && piece.name, onclick }, promotes ? drawPiece(this.#grid, piece) : name);
    });
    const title = promotes ? 'Promote to' : 'Which move?';
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      event.stopPropagation();
      if (!step) return;
      event.preventDefault();
      choices.at((Math.max(choices.findIndex((choice) => choice === event.target), 0) + step) % choices.length)?.focus();
    };
    /** @type {HTMLDialogElement} */
    const dialog = html('dialog', {
      class: 'promotion', 'aria-label': title, tabindex: -1, onkeydown, onclose: () => dialog.remove(),
      onclick: (/** @type {MouseEvent} */ { target }) => target === dialog && dialog.close(),
    }, html('section', {}, html('h2', {}, title), html('div', {}, ...choices)));
    singleClicks(dialog);
    // Beside the board, it goes when the position does.
    this.extras.after(dialog);
    dialog.showModal();
  }

  /**
   * @param {number} cell
   * @param {PointerEvent} start
   */
  #drag(cell, start) {
    const held = /** @type {SVGElement} */ (this.#buttons.get(cell)?.querySelector('svg'));
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('pointermove', (event) => {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (!held.classList.contains('held') && Math.hypot(x, y) < dragThreshold) return;
      this.#select([cell]);
      held.classList.add('held');
      held.style.translate = `${x}px ${y}px`;
    }, { signal });
    /** @param {PointerEvent} event */
    const drop = (event) => {
      const under = document.elementFromPoint(event.clientX, event.clientY);
      const [target] = [...this.#buttons].find(([, button]) => button.contains(under)) ?? [];
      if (held.classList.contains('held') && event.type === 'pointerup' && target !== undefined) {
        // Over its own cell the drag ends in a click, which selects the piece again.
        if (target === cell) this.#select([]);
        else this.#touch(target);
      }
      listening.abort();
      held.classList.remove('held');
      held.style.translate = '';
    };
    addEventListener('pointerup', drop, { signal });
    addEventListener('pointercancel', drop, { signal });
  }
}
