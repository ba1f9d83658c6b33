// Heaps of coins, to take from or to split.

import { form, row, submit } from '../controls.js';
import { classes, html, range } from '../dom.js';
import { grouped } from '../names.js';
import { arrowKeys, markMoves, refuseTurn, valueLabel } from './parts.js';

/** @import { State } from '../engine.js' */
/** @import { Board, Table } from './index.js' */

/**
 * The field "heaps" of a state. A move is the size of its heap and the coins taken off.
 * @typedef {object} Heaps
 * @property {boolean} splits
 * @property {string} notation
 * @property {number[]} start
 * @property {number} count
 * @property {[number, number][]} played
 * @property {[number, number][]} takes By legal move.
 */

/** Larger heaps are shown as a number. */
const mostCoins = 40;
const mostHeaps = 60;

/** The heap picked at each ply. A move does not say which of several equal heaps it is made in. @type {Map<number, number>} */
const picked = new Map();

const coin = (kind = '') => html('span', { class: `coin ${kind}` });

/**
 * Returns the heaps, each in the place where it began, and the places that the last move changed.
 * @param {Heaps} heaps
 */
function placed({ start, played, splits }) {
  const sizes = [...start];
  /** @type {number[]} */
  let changed = [];
  played.forEach(([heap, coins], ply) => {
    const pick = picked.get(ply) ?? -1;
    const at = sizes[pick] === heap ? pick : sizes.indexOf(heap);
    if (at >= 0) sizes[at] -= coins;
    changed = splits ? [at, sizes.push(coins) - 1] : [at];
  });
  return { sizes, changed };
}

/**
 * @param {State} state
 * @param {Heaps} heaps
 * @param {Table} table
 * @returns {Board}
 */
export function heapBoard(state, heaps, table) {
  const { sizes, changed } = placed(heaps);
  const gone = heaps.splits ? 0 : (heaps.played.at(-1)?.[1] ?? 0);
  const shown = sizes.slice(0, mostHeaps);
  const rows = shown.map((size, place) => {
    const heap = new Heap(state, heaps, table, size, place);
    return html('div', { class: classes('heap', changed.includes(place) && 'last') },
      html('span', { class: 'size' }, grouped(size)), size > mostCoins ? heap.field() : heap.coins(changed.includes(place) ? gone : 0));
  });
  const hidden = heaps.count - shown.filter(Boolean).length;
  const advice = heaps.splits ? 'Pick a coin to split it and all those after it into a new heap.' : 'Pick a coin to take it and all those after it.';
  const element = html('div', { class: 'board heaps', style: { '--longest': Math.min(Math.max(...heaps.start), mostCoins) } },
    ...rows,
    hidden > 0 && html('p', {}, `… and ${grouped(hidden)} more heaps. Type a move to play in those.`),
    html('p', {}, heaps.count ? !state.over && advice : 'No coins are left.'));
  return { element, mark: markMoves(element) };
}

class Heap {
  #state;
  #heaps;
  #table;
  #size;
  #place;

  /**
   * @param {State} state
   * @param {Heaps} heaps
   * @param {Table} table
   * @param {number} size
   * @param {number} place
   */
  constructor(state, heaps, table, size, place) {
    this.#state = state;
    this.#heaps = heaps;
    this.#table = table;
    this.#size = size;
    this.#place = place;
  }

  /**
   * Returns the move that takes coins off, and whether it may be legal. A split is one move from either end.
   * @param {number} taken
   */
  #move(taken) {
    const { takes, splits, notation } = this.#heaps;
    const left = this.#size - taken;
    const listed = this.#state.moves[takes.findIndex(([heap, coins]) => heap === this.#size && (coins === taken || (splits && coins === left)))];
    const spelt = notation.replaceAll('{heap}', `${this.#size}`).replaceAll('{taken}', `${taken}`).replaceAll('{left}', `${left}`);
    return { move: listed?.move ?? spelt, open: this.#table.playable && (Boolean(listed) || this.#state.moreMoves > 0) };
  }

  /**
   * Leaves it to the engine to refuse a move, since it knows why.
   * @param {number} taken
   */
  #take(taken) {
    if (!this.#table.playable) return refuseTurn(this.#state);
    picked.set(this.#heaps.played.length, this.#place);
    this.#table.play(this.#move(taken).move);
  }

  /** @param {number} gone The coins that the last move took from here. */
  coins(gone) {
    const { splits } = this.#heaps;
    const buttons = range(this.#size).map((kept) => {
      const taken = this.#size - kept;
      const { move, open } = this.#move(taken);
      return html('button', {
        'data-key': `${this.#place}:${kept}`, 'data-move': open && move, 'aria-disabled': !open && 'true', onclick: () => this.#take(taken),
        'aria-label': splits ? `Split ${this.#size} into ${kept} and ${taken}` : `Take ${taken} from ${this.#size}`,
      }, coin(), valueLabel());
    });
    const element = html('div', { class: 'coins' }, ...buttons, ...range(Math.min(gone, mostCoins - this.#size)).map(() => coin('gone')));
    arrowKeys(element, buttons, this.#size);
    return element;
  }

  field() {
    const label = this.#heaps.splits ? 'Split off' : 'Take';
    const count = html('input', {
      type: 'number', min: 1, max: this.#size, value: 1, required: true, disabled: !this.#table.playable, 'aria-label': `${label} from ${this.#size}`,
    });
    return form(() => this.#take(count.valueAsNumber), row(html('span', { class: 'pile' }, ...range(5).map(() => coin())), count, submit(label)));
  }
}
