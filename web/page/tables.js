// A search's tables, such as OPEN, a few rows at a time.

import { iconButton, table } from './controls.js';
import { fill, html } from './dom.js';
import { grouped } from './names.js';
import { guarded } from './notice.js';

/** @typedef {{title: string, columns: string[], rows: string[][], first: number, total: number}} Window Its rows count from 0. */

const beyondAny = 2 ** 30;

/** One table. It outlives a step, so that its buttons keep the focus and the pointer. */
class PagedTable {
  /** The first row that is wanted. */
  first = 0;
  #size = 0;
  #last = 0;
  #body = html('div', {});
  #count = html('span', { class: 'quiet' });
  /** @type {HTMLInputElement} */
  #row;
  #pager;

  /**
   * @param {string} title
   * @param {() => unknown} redraw
   */
  constructor(title, redraw) {
    const go = (/** @type {number} */ first) => {
      this.first = Math.max(first, 0);
      return redraw();
    };
    const turn = (/** @type {number} */ pages) => go(Math.min(this.first, this.#last) + pages * this.#size);
    this.#row = html('input', { type: 'number', min: 1, 'aria-label': `${title}: from row`, onchange: guarded(() => go(Math.trunc(this.#row.valueAsNumber) - 1 || 0)) });
    this.#pager = html('div', { class: 'row pager' },
      iconButton('first', `${title}: first rows`, () => go(0)), iconButton('back', `${title}: earlier rows`, () => turn(-1)),
      this.#row, this.#count,
      iconButton('next', `${title}: later rows`, () => turn(1)), iconButton('last', `${title}: last rows`, () => go(beyondAny)));
    this.element = html('div', { class: 'stack', 'data-table': title }, html('h3', {}, title), this.#body, this.#pager);
  }

  /** @param {Window} window */
  show({ columns, rows, first, total }) {
    [this.#size, this.#last] = [rows.length, total - rows.length];
    fill(this.#body, total ? table(columns, rows) : html('p', { class: 'quiet' }, 'Empty'));
    this.#pager.hidden = rows.length === total;
    this.#row.value = `${first + 1}`;
    this.#count.textContent = `to ${grouped(first + rows.length)} of ${grouped(total)}`;
  }
}

export class Tables {
  /** @type {Map<string, PagedTable>} */
  #tables = new Map();
  #redraw;
  element = html('div', { class: 'stack' });

  /** @param {() => unknown} redraw Is called when other rows are wanted. */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** The first row wanted of each table. */
  get wanted() {
    return Object.fromEntries([...this.#tables].map(([title, { first }]) => [title, first]));
  }

  clear() {
    this.#tables.clear();
    fill(this.element);
  }

  /** @param {Window[]} windows */
  show(windows) {
    const elements = windows.map((window) => {
      const paged = this.#tables.get(window.title) ?? new PagedTable(window.title, this.#redraw);
      this.#tables.set(window.title, paged);
      paged.show(window);
      return paged.element;
    });
    const { children } = this.element;
    if (children.length !== elements.length || elements.some((element, i) => element !== children[i])) fill(this.element, ...elements);
  }
}
