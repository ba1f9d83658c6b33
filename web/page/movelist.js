// The moves of a game and its variations, any of which can be gone to.

import { arrange, classes, html } from './dom.js';
import { guarded } from './notice.js';
import { markOf } from './review.js';
import { alternatives } from './tree.js';

/** @import { Ply, Tree } from './tree.js' */

export class MoveList {
  #seek;
  /** Elements are kept, so that a move of the engine takes none from under a click. @type {WeakMap<Ply, HTMLElement>} */
  #buttons = new WeakMap();
  /** By the variation's first move. @type {WeakMap<Ply, HTMLElement>} */
  #blocks = new WeakMap();
  /** @type {Ply | undefined} */
  #at;
  element = html('div', { class: 'moves' });

  /** @param {(ply: Ply) => unknown} seek */
  constructor(seek) {
    this.#seek = guarded(seek);
  }

  /** @param {Tree} tree */
  show(tree) {
    const list = this.element;
    this.#at = tree.at;
    const cells = notes(tree.root.comments);
    let interrupted = true;
    for (const ply of tree.root.end.path) {
      if (interrupted || ply.number !== ply.parent?.number) cells.push(html('span', {}, `${ply.number}.`));
      const asides = [...notes(ply.comments), ...alternatives(ply).map((other) => this.#block(other))];
      cells.push(this.#button(ply, ply.name), ...asides);
      interrupted = asides.length > 0;
    }
    arrange(list, cells.length ? cells : [html('p', { class: 'quiet' }, 'No moves yet.')]);
    if (!list.matches(':active')) list.scrollTop = (this.#buttons.get(tree.at)?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  /** @param {Ply} first */
  #block(first) {
    const block = this.#blocks.get(first) ?? html('div', { class: 'variation' });
    this.#blocks.set(first, block);
    arrange(block, this.#variation(first));
    return block;
  }

  /**
   * @param {Ply} first
   * @returns {HTMLElement[]}
   */
  #variation(first) {
    const words = notes(first.preface);
    let interrupted = true;
    for (let /** @type {Ply | undefined} */ ply = first; ply; [ply] = ply.children) {
      const nested = alternatives(ply).flatMap((other) => [html('span', {}, '('), ...this.#variation(other), html('span', {}, ')')]);
      words.push(this.#button(ply, interrupted || ply.number !== ply.parent?.number ? ply.label : ply.name), ...notes(ply.comments), ...nested);
      interrupted = nested.length > 0;
    }
    return words;
  }

  /**
   * @param {Ply} ply
   * @param {string} label
   */
  #button(ply, label) {
    const button = this.#buttons.get(ply) ?? html('button', { tabindex: -1, onclick: () => this.#seek(ply) });
    this.#buttons.set(ply, button);
    const text = label + markOf(ply);
    if (button.textContent !== text) button.textContent = text;
    button.className = classes(`turn${ply.turn}`, ply.verdict?.judgement ?? '');
    button.ariaCurrent = ply === this.#at ? 'step' : null;
    return button;
  }
}

/**
 * Returns the comments that are meant for people. Commands such as [%clk 0:03:00] are for programs.
 * @param {string[]} comments
 * @returns {HTMLElement[]}
 */
function notes(comments = []) {
  const text = comments.join(' ').replace(/\[%[^\]]*\]/g, '').trim();
  return text ? [html('p', { class: 'quiet' }, text)] : [];
}
