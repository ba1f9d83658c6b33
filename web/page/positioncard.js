// The Position card: the position as text, and the box for pasting another.

import { addressOf } from './address.js';
import { button, card, form, row, submit, textArea } from './controls.js';
import { html } from './dom.js';
import { positionText } from './engine.js';

export class PositionCard {
  #text = html('code', { class: 'position' });
  #pasted = textArea('paste', 'A position or a game');
  #explainLink = html('a', {}, 'Explain a search from here');
  #usualStart;

  /**
   * @param {(text: string) => unknown} load
   * @param {() => unknown} startAsUsual
   */
  constructor(load, startAsUsual) {
    this.#usualStart = button('Usual start', startAsUsual);
    this.#pasted.placeholder = 'Paste a position, moves or PGN';
    this.element = card('Position', this.#text, form(() => load(this.#pasted.value), this.#pasted, row(submit('Load'), this.#usualStart, this.#explainLink)));
  }

  /**
   * @param {import('./tree.js').Tree} tree
   * @param {import('./engine.js').State} state
   */
  show(tree, state) {
    const { from, moves } = tree.position(tree.at);
    this.#text.textContent = state.position;
    this.#usualStart.hidden = !tree.from;
    this.#explainLink.href = addressOf('explain', { subject: state.game, instance: state.position || positionText(from, moves) });
  }
}
