// Heaps of coins, to take from or to split.

import { form, row, submit } from '../controls.js';
import { html, range } from '../dom.js';
import { grouped } from '../names.js';
import { arrowKeys, markMoves, moveButton } from './parts.js';

/** @import { State } from '../engine.js' */
/** @import { Table } from './index.js' */

/** Larger heaps are shown as a number. */
const mostCoins = 40;
const mostHeaps = 60;

const coin = () => html('span', { class: 'coin' });

/** The move that removes count coins from a heap, either from play or into a heap of their own. */
const moveNames = {
  /** @type {(heap: number, count: number) => string} */
  take: (heap, count) => `${heap}-${count}`,
  /** @type {(heap: number, count: number) => string} */
  split: (heap, count) => `${heap}=${Math.max(count, heap - count)}+${Math.min(count, heap - count)}`,
};

/**
 * @param {State} state
 * @param {Table} table
 * @param {'take' | 'split'} action
 * @returns {import('./index.js').Board}
 */
export function heapBoard(state, table, action) {
  const heaps = state.position.split(' ')[0].split(',').map(Number).filter(Boolean);
  const rows = heaps.slice(0, mostHeaps).map((heap, i) => html('div', { class: 'heap' },
    html('span', { class: 'size' }, grouped(heap)),
    heap > mostCoins ? bigHeap(heap, table, action) : smallHeap(state, table, action, heap, i)));
  const advice = action === 'take' ? 'Pick a coin to take it and all those after it.' : 'Pick a coin to split it and all those after it into a new heap.';
  const element = html('div', { class: 'board heaps' },
    ...rows,
    heaps.length > mostHeaps && html('p', {}, `… and ${heaps.length - mostHeaps} more heaps. Type a move to play in those.`),
    html('p', {}, heaps.length ? !state.over && advice : 'No coins are left.'));
  return { element, mark: markMoves(element) };
}

/**
 * @param {State} state
 * @param {Table} table
 * @param {'take' | 'split'} action
 * @param {number} heap
 * @param {number} index
 */
function smallHeap(state, table, action, heap, index) {
  const coins = range(heap).map((kept) => moveButton(state, table, moveNames[action](heap, heap - kept), {
    'data-key': `${index}:${kept}`,
    'aria-label': action === 'take' ? `Take ${heap - kept} from ${heap}` : `Split ${heap} into ${kept} and ${heap - kept}`,
  }, coin()));
  const element = html('div', { class: `coins ${action}` }, ...coins);
  arrowKeys(element, coins, heap);
  return element;
}

/**
 * @param {number} heap
 * @param {Table} table
 * @param {'take' | 'split'} action
 */
function bigHeap(heap, table, action) {
  const label = action === 'take' ? 'Take' : 'Split off';
  const count = html('input', { type: 'number', min: 1, max: heap, value: 1, required: true, disabled: !table.playable, 'aria-label': `${label} from ${heap}` });
  return form(() => table.playable && table.play(moveNames[action](heap, count.valueAsNumber)),
    row(html('span', { class: 'pile' }, ...range(5).map(coin)), count, submit(label)));
}
