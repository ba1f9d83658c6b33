// The moves of a game, any of which can be gone back to.

import { iconButton } from './controls.js';
import { html, refill } from './dom.js';
import { guarded } from './notice.js';

export class MoveList {
  #seek;
  #ply = 0;
  #list = html('div', { class: 'moves' });
  #backward = [iconButton('first', 'First position', () => this.#seek(0)), iconButton('back', 'Move before', () => this.#seek(this.#ply - 1))];
  #forward = [iconButton('next', 'Next move', () => this.#seek(this.#ply + 1)), iconButton('last', 'Last position', () => this.#seek(Infinity))];
  element = html('div', { class: 'stack' }, this.#list, html('div', { class: 'row even' }, ...this.#backward, ...this.#forward));

  /** @param {(ply: number) => unknown} seek */
  constructor(seek) {
    this.#seek = seek;
  }

  /**
   * @param {import('./engine.js').Move[]} line
   * @param {import('./engine.js').State} state
   */
  show(line, state) {
    this.#ply = state.history.length;
    // The sixth field of a FEN is the move number.
    let number = Number(state.start.split(' ')[5]) || 1;
    const cells = line.flatMap(({ name, turn }, i) => {
      const move = html('button', {
        class: `turn${turn}`, 'data-key': `ply${i}`, 'aria-current': i + 1 === this.#ply && 'step', tabindex: -1, onclick: guarded(() => this.#seek(i + 1)),
      }, name);
      return i > 0 && turn > line[i - 1].turn ? [move] : [html('span', {}, `${number++}.`), move];
    });
    refill(this.#list, ...(cells.length ? cells : [html('p', { class: 'quiet' }, 'No moves yet.')]));
    const current = this.#list.querySelector('[aria-current]');
    this.#list.scrollTop = current instanceof HTMLElement ? current.offsetTop - this.#list.clientHeight / 2 : 0;
    for (const button of this.#backward) button.disabled = this.#ply === 0;
    for (const button of this.#forward) button.disabled = this.#ply === line.length;
  }
}
