// The heading over a game: whose move it is, or who has won and why.

import { sideName, sideToken } from './boards/index.js';
import { fill, html } from './dom.js';

/** @import { State } from './engine.js' */

/** @type {Record<string, State['result']>} */
const recordedResults = { '1-0': 'p1win', '0-1': 'p2win', '1/2-1/2': 'draw' };

export class Heading {
  #detail = '';
  #small = html('small', {});
  element = html('h1', { class: 'status', role: 'status' });

  /**
   * @param {State} state
   * @param {import('./players.js').Players | undefined} players Those who play, unless the game is only looked at.
   * @param {string} recorded The result, if the game's record ends here.
   */
  show(state, players, recorded) {
    const byRecord = !state.over && recorded;
    const result = byRecord ? recordedResults[recorded] : state.result;
    const side = result === 'none' ? state.turn : Number(result === 'p2win');
    const name = sideName(state, side);
    const [yours, engines, anyones] = result === 'none' ? ['Your move', 'The engine’s move', 'to move'] : ['You win', 'The engine wins', 'wins'];
    const personal = players && !recorded && players.own >= 0;
    const watched = players && !recorded && !players.isHuman(side);
    const headline = personal ? (players.own === side ? yours : engines) : `${name} ${watched ? '(engine) ' : ''}${anyones}`;
    const reason = byRecord ? 'by the game’s record' : state.ending || (state.over && !state.moves.length ? 'no move is left' : '');
    this.#detail = [personal && result !== 'draw' && name, reason].filter(Boolean).join(' · ');
    fill(this.element, result !== 'draw' && sideToken(state, side), result === 'draw' ? 'Draw' : headline, this.#small);
    this.element.dataset.result = result;
    this.remark('');
  }

  /** @param {string} text What the engine is doing, or has found. */
  remark(text) {
    this.#small.textContent = [this.#detail, text].filter(Boolean).join(' · ');
  }
}
