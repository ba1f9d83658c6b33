// A line of play with its score, as a button.

import { fill, html } from './dom.js';
import { guarded } from './notice.js';
import { scoreText } from './value.js';

/** @import { Value } from './value.js' */

/**
 * Returns the parts of each move: "4… Nf6", " 5. O-O", " Be7". Numbers are set apart, since some games' moves are numbers too.
 * @param {Value} value
 * @param {number} number That of the first move.
 */
function numbered({ pv, turn }, number) {
  return pv.map((name, i) => {
    const ply = turn + i;
    return [i > 0 && ' ', (ply % 2 === 0 || i === 0) && html('small', {}, `${number + (ply >> 1)}${ply % 2 ? '…' : '.'}\u00a0`), name];
  });
}

/** The button stays in place while its text changes, so that a click is never lost. */
export class LineButton {
  #move = '';

  /**
   * @param {(move: string) => unknown} play Gets the line's first move.
   * @param {'line' | 'better'} kind
   */
  constructor(play, kind = 'line') {
    // The second click of a double click would play a move of the next position.
    const onclick = guarded((/** @type {MouseEvent} */ event) => event.detail < 2 && play(this.#move));
    this.element = html('button', { class: kind, hidden: true, onclick });
  }

  /**
   * @param {Value | undefined} value
   * @param {number} number That of the first move.
   */
  show(value, number = 1) {
    this.element.hidden = !value?.pv.length;
    if (!value) return;
    const [first = [], ...rest] = numbered(value, number);
    [this.#move] = value.pv;
    fill(this.element,
      html('span', { class: `score ${value.proved}` }, scoreText(value)),
      html('span', { class: 'pv' }, html('b', {}, ...first), ...rest.flat()));
  }
}
