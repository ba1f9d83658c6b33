// Live analysis: the evaluation bar, the best lines, and each move's value.

import { sideName, sideToken, valuesEveryMove } from './boards/index.js';
import { button, card } from './controls.js';
import { fill, html } from './dom.js';
import { after, option, pvOf } from './engine.js';
import { LineButton } from './line.js';
import { grouped } from './names.js';
import { distanceOf, share } from './value.js';

/** @import { State } from './engine.js' */
/** @import { Value } from './value.js' */

const listedLines = 4;
/** A forgotten tab should not keep a core busy. */
const longestMs = 120_000;

export class Analysis {
  #engine;
  #frame = 0;
  #fill = html('div', { class: 'fill' });
  #tokens = [html('span', { class: 'first' }), html('span', { class: 'second' })];
  #effort = html('p', { class: 'quiet' });
  #lines;
  #more;
  verdict = html('p', { class: 'verdict' });
  bar = html('div', { class: 'bar', role: 'meter', 'aria-valuemin': 0, 'aria-valuemax': 100, 'aria-label': 'Evaluation' },
    this.#tokens[1], html('div', { class: 'track' }, this.#fill), this.#tokens[0]);

  /**
   * @param {import('./engine.js').Engine} engine
   * @param {(move: string) => unknown} play
   * @param {() => unknown} again
   */
  constructor(engine, play, again) {
    this.#engine = engine;
    this.#lines = Array.from({ length: listedLines }, () => new LineButton(play));
    this.#more = button('Analyse further', again);
    this.element = card('Analysis', html('div', { class: 'lines' }, ...this.#lines.map(({ element }) => element)),
      html('div', { class: 'row effort' }, this.#effort, this.#more));
  }

  /**
   * Takes away all that was found for another position.
   * @param {State} state
   */
  reset(state) {
    this.#tokens.forEach((token, side) => fill(token, sideToken(state, side)));
    this.#more.hidden = true;
    this.verdict.textContent = state.over ? '' : 'Searching…';
    this.#effort.textContent = state.over ? 'The game is over.' : '';
    for (const line of this.#lines) line.show(undefined);
    this.#setBar({ p1win: 1, p2win: 0, draw: 0.5, none: undefined }[state.result]);
  }

  /**
   * @param {State} state
   * @param {string[]} position The commands that set it up.
   * @param {number} number That of the next move.
   * @param {(values: Map<string, Value>, best: string) => void} mark
   */
  async run(state, position, number, mark) {
    if (state.over) return;
    const moves = new Map(state.moves.map(({ move, name }) => [name, move]));
    const everyMove = valuesEveryMove(state);
    /** @type {Value[]} */
    const values = [];
    let info = '';
    const draw = () => {
      const byMove = new Map(values.map((value) => [moves.get(value.pv[0]) ?? value.pv[0], value]));
      mark(everyMove ? byMove : new Map(), [...byMove.keys()][0]);
      this.#show(state, values, number, info);
    };
    const settings = [option('Skill Level', 20), option('MultiPV', everyMove ? state.moves.length : listedLines)];
    this.#more.hidden = true;
    try {
      await this.#engine.search([...position, ...settings, `go movetime ${longestMs}`], (line) => {
        info = line.startsWith('info depth') ? line : info;
        read(line, state.turn, values);
        cancelAnimationFrame(this.#frame);
        this.#frame = requestAnimationFrame(draw);
      });
    } finally {
      cancelAnimationFrame(this.#frame);
    }
    draw();
    this.#more.hidden = values.every(({ proved }) => proved);
  }

  /** Shows that no search runs, though none has finished. */
  interrupt() {
    if (this.bar.classList.contains('unknown')) this.verdict.textContent = 'Not analysed';
    this.#more.hidden = false;
  }

  /** @param {number | undefined} firstShare */
  #setBar(firstShare) {
    this.bar.classList.toggle('unknown', firstShare === undefined);
    this.#fill.style.height = `${100 * (firstShare ?? 0.5)}%`;
    this.bar.ariaValueNow = (100 * (firstShare ?? 0.5)).toFixed(0);
    this.bar.ariaValueText = this.verdict.textContent;
  }

  /**
   * @param {State} state
   * @param {Value[]} values
   * @param {number} number
   * @param {string} info
   */
  #show(state, values, number, info) {
    if (!values.length) return;
    this.verdict.textContent = verdict(state, values[0]);
    this.#setBar(share(values[0]));
    this.#lines.forEach((line, i) => line.show(values[i], number));
    this.#effort.textContent = `Scores for ${sideName(state, 0)} · depth ${after(info, 'depth')} · ${grouped(Number(after(info, 'nodes')))} nodes`;
  }
}

/**
 * Takes in a line of the engine's report.
 * @param {string} line
 * @param {0 | 1} turn
 * @param {Value[]} values
 */
function read(line, turn, values) {
  if (line.startsWith('info depth') && pvOf(line).length) {
    const unit = after(line, 'score') === 'mate' ? 'mate' : 'cp';
    values[Number(after(line, 'multipv')) - 1] = { pv: pvOf(line), turn, unit, score: Number(after(line, unit)), proved: '', exact: false };
  } else if (line.startsWith('info string move ')) {
    const [name, proved, plies] = line.split(' ').slice(3);
    Object.assign(values.find(({ pv }) => pv[0] === name) ?? {}, { proved, exact: Boolean(plies) });
  }
}

/**
 * @param {State} state
 * @param {Value} best
 */
function verdict(state, best) {
  const leader = sideName(state, best.score > 0 ? state.turn : 1 - state.turn);
  const distance = distanceOf(best) && `in ${distanceOf(best).replace('≤', 'at most ')}`;
  if (best.proved === 'draw') return 'A draw with best play';
  if (best.proved) return `${leader} wins ${distance || 'with best play'}`;
  if (distance) return `${leader} seems to win ${distance}`;
  return Math.abs(best.score) < 30 ? 'About even' : `${leader} is ${Math.abs(best.score) < 100 ? 'slightly ' : ''}ahead`;
}
