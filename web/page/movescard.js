// The Moves card: the list, the ways between its lines, and the box for typing a move.

import { button, card, form, row, submit, textBox } from './controls.js';
import { MoveList } from './movelist.js';

/** @import { Ply, Tree } from './tree.js' */

export class MovesCard {
  #list;
  #lineButtons;
  #typed = textBox('move', { 'aria-label': 'Type a move' });

  /**
   * @param {object} actions
   * @param {(choose: (tree: Tree) => Ply | undefined) => unknown} actions.seek
   * @param {(move: string) => Promise<void>} actions.play
   * @param {() => unknown} actions.promote
   * @param {() => unknown} actions.exportGame
   */
  constructor({ seek, play, promote, exportGame }) {
    this.#list = new MoveList((ply) => seek(() => ply));
    this.#lineButtons = [button('To main line', () => seek(({ at }) => at.fork?.parent?.children[0])), button('Make it main', promote)];
    this.element = card('Moves', this.#list.element, row(...this.#lineButtons, button('Export', exportGame)),
      form(() => this.#submit(play), row(this.#typed, submit('Move'))));
  }

  /** @param {(move: string) => Promise<void>} play */
  async #submit(play) {
    const move = this.#typed.value.trim();
    if (!move) return;
    if (/\s/.test(move)) throw new Error('Type one move. The Position box takes several.');
    // The box is free at once for the next move, and gets back one that is refused.
    this.#typed.value = '';
    try {
      await play(move);
    } catch (error) {
      this.#typed.value ||= move;
      throw error;
    }
  }

  /**
   * @param {Tree} tree
   * @param {string} example A move that the user could type, if it is their turn.
   */
  show(tree, example) {
    this.#list.show(tree);
    for (const control of this.#lineButtons) control.ariaDisabled = `${!tree.at.fork}`;
    this.#typed.placeholder = example && `Type a move, such as ${example}`;
  }
}
