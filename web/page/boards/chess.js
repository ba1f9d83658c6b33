// A chess board. A move is two clicks, two presses of Enter, or a drag.

import { classes, fill, html, range, slideIn, svg } from '../dom.js';
import { arrowKeys, fileName, readRows } from './parts.js';
import { piece, pieceName } from './pieces.js';

/** @import { State } from '../engine.js' */
/** @import { Table } from './index.js' */

/** How far, in pixels, a pointer moves before a click becomes a drag. */
const dragThreshold = 6;

/** @type {import('./index.js').Look['board']} */
export const chessBoard = (state, table) => new ChessBoard(state, table);

class ChessBoard {
  flips = true;
  #state;
  #table;
  #moves;
  #selected = '';
  /** @type {Map<string, HTMLButtonElement>} */
  #squares = new Map();
  #arrows = svg('svg', { class: 'arrows', viewBox: '0 0 8 8' });

  /**
   * @param {State} state
   * @param {Table} table
   */
  constructor(state, table) {
    this.#state = state;
    this.#table = table;
    this.#moves = table.playable ? state.moves.map(({ move }) => move) : [];
    const rows = readRows(state.position);
    for (const i of range(64)) {
      const at = table.flipped ? 63 - i : i;
      const name = `${fileName(at % 8)}${8 - (at >> 3)}`;
      this.#squares.set(name, this.#drawSquare(name, rows[at >> 3][at % 8]));
    }
    this.element = html('div', { class: 'board chess', style: { '--columns': 8, '--rows': 8 } }, ...this.#squares.values(), this.#arrows);
    arrowKeys(this.element, [...this.#squares.values()], 8);
    this.#showLastMove();
  }

  /**
   * Returns where a square is drawn, counted from the top left.
   * @param {string} name
   */
  #place(name) {
    const [x, y] = [name.charCodeAt(0) - 97, 8 - Number(name[1])];
    return this.#table.flipped ? { x: 7 - x, y: 7 - y } : { x, y };
  }

  /**
   * @param {string} name
   * @param {string} letter
   */
  #drawSquare(name, letter) {
    const { x, y } = this.#place(name);
    const movable = this.#moves.some((move) => move.startsWith(name));
    const checked = letter === 'Kk'[this.#state.turn] && /[+#]$/.test(this.#state.history.at(-1)?.name ?? '');
    return html('button', {
      class: classes('square', (x + y) % 2 && 'dark', movable && 'movable', checked && 'check', letter && 'occupied'),
      'data-key': name, 'data-rank': x === 0 && name[1], 'data-file': y === 7 && name[0],
      'aria-label': letter ? `${name}, ${pieceName(letter)}` : name,
      onclick: () => this.#choose(name),
      onpointerdown: (/** @type {PointerEvent} */ event) => movable && event.button === 0 && this.#drag(name, event),
    }, letter && piece(letter), html('span', { class: 'dot' }));
  }

  #showLastMove() {
    const move = this.#state.history.at(-1)?.move;
    if (!move) return;
    const [from, to] = [move.slice(0, 2), move.slice(2, 4)];
    for (const name of [from, to]) this.#squares.get(name)?.classList.add('last');
    const moved = this.#squares.get(to)?.querySelector('.piece');
    const [a, b] = [this.#place(from), this.#place(to)];
    if (moved && this.#table.advanced) slideIn(moved, a.x - b.x, a.y - b.y);
  }

  /** @param {string} name */
  #select(name) {
    this.#selected = this.#moves.some((move) => move.slice(0, 2) === name) ? name : '';
    for (const [square, element] of this.#squares) {
      element.ariaPressed = square === this.#selected ? 'true' : null;
      element.classList.toggle('target', this.#movesTo(square).length > 0);
    }
  }

  /** @param {string} name */
  #movesTo(name) {
    return this.#moves.filter((move) => move.slice(0, 4) === this.#selected + name);
  }

  /** @param {string} name */
  #choose(name) {
    const moves = this.#movesTo(name);
    if (moves.length === 1) this.#table.play(moves[0]);
    else if (moves.length > 1) this.#askPromotion(moves);
    else this.#select(name === this.#selected ? '' : name);
  }

  /** @param {string[]} moves They differ in their last letter. */
  #askPromotion(moves) {
    const choices = moves.toSorted((a, b) => 'qrbn'.indexOf(a[4]) - 'qrbn'.indexOf(b[4])).map((move) => {
      const letter = this.#state.turn ? move[4] : move[4].toUpperCase();
      const onclick = () => {
        dialog.close();
        this.#table.play(move);
      };
      return html('button', { 'data-move': move, 'aria-label': pieceName(letter), onclick }, piece(letter));
    });
    /** @type {HTMLDialogElement} */
    const dialog = html('dialog', { class: 'promotion', 'aria-label': 'Promote to', closedby: 'any', onclose: () => dialog.remove() },
      html('h2', {}, 'Promote to'), html('div', {}, ...choices));
    document.body.append(dialog);
    dialog.showModal();
  }

  /**
   * @param {string} name
   * @param {PointerEvent} start
   */
  #drag(name, start) {
    const held = /** @type {SVGElement} */ (this.#squares.get(name)?.querySelector('.piece'));
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('pointermove', (event) => {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (!held.classList.contains('held') && Math.hypot(x, y) < dragThreshold) return;
      this.#select(name);
      held.classList.add('held');
      held.style.translate = `${x}px ${y}px`;
    }, { signal });
    /** @param {PointerEvent} event */
    const drop = (event) => {
      const target = document.elementFromPoint(event.clientX, event.clientY)?.closest('.square')?.getAttribute('data-key');
      if (held.classList.contains('held') && event.type === 'pointerup' && target) {
        // Over its own square the drag ends in a click, which selects the piece again.
        if (target === name) this.#select('');
        else if (this.#movesTo(target).length) this.#choose(target);
      }
      listening.abort();
      held.classList.remove('held');
      held.style.translate = '';
    };
    addEventListener('pointerup', drop, { signal });
    addEventListener('pointercancel', drop, { signal });
  }

  /** @type {import('./index.js').Board['mark']} */
  mark(_values, best) {
    if (!best) return;
    const [from, to] = [this.#place(best.slice(0, 2)), this.#place(best.slice(2, 4))];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    fill(this.#arrows, svg('path', {
      d: `M.28 -.08H${length - 0.4}v-.14l.4 .22-.4 .22v-.14H.28z`, transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${degrees})`,
    }));
  }
}
