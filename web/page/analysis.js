// Live analysis: the evaluation bar, the best lines, and each move's value.

import { sideName, sideToken, valuesEveryMove } from './boards/index.js';
import { button, card } from './controls.js';
import { fill, html } from './dom.js';
import { after, option, pvOf } from './engine.js';
import { grouped } from './names.js';
import { guarded } from './notice.js';
import { describe, share } from './value.js';

/** @import { State } from './engine.js' */
/** @import { Value } from './value.js' */

const listedLines = 4;
const listedPlies = 16;
/** A forgotten tab should not keep a core busy. */
const longestMs = 120_000;

export class Analysis {
  #engine;
  #play;
  #frame = 0;
  #fill = html('div', { class: 'fill' });
  #tokens = [html('span', { class: 'first' }), html('span', { class: 'second' })];
  #verdict = html('p', { class: 'verdict' });
  #effort = html('p', { class: 'quiet' });
  /** The rows stay in place while their text changes, so that a click is never lost. */
  #rows = Array.from({ length: listedLines }, () => html('button', { class: 'line', hidden: true }));
  #more;
  bar = html('div', { class: 'bar', role: 'meter', 'aria-valuemin': 0, 'aria-valuemax': 100, 'aria-label': 'Evaluation' },
    this.#tokens[1], html('div', { class: 'track' }, this.#fill), this.#tokens[0]);

  /**
   * @param {import('./engine.js').Engine} engine
   * @param {(move: string) => unknown} play
   * @param {() => unknown} again
   */
  constructor(engine, play, again) {
    this.#engine = engine;
    this.#play = guarded(play);
    this.#more = button('Analyse further', again);
    this.element = card('Analysis', this.#verdict, html('div', { class: 'lines' }, ...this.#rows), this.#effort, this.#more);
  }

  /**
   * @param {State} state
   * @param {string[]} position The commands that set it up.
   * @param {(values: Map<string, Value>, best: string) => void} mark
   */
  async run(state, position, mark) {
    this.#reset(state);
    if (state.over) return;
    const moves = new Map(state.moves.map(({ move, name }) => [name, move]));
    const everyMove = valuesEveryMove(state);
    /** @type {Value[]} */
    const values = [];
    let info = '';
    const draw = () => {
      const byMove = new Map(values.map((value) => [moves.get(value.pv[0]) ?? value.pv[0], value]));
      mark(everyMove ? byMove : new Map(), [...byMove.keys()][0]);
      this.#show(state, values, info);
    };
    const settings = [option('Skill Level', 20), option('MultiPV', everyMove ? state.moves.length : listedLines)];
    try {
      await this.#engine.search([...position, ...settings, `go movetime ${longestMs}`], (line) => {
        info = line.startsWith('info depth') ? line : info;
        read(line, values);
        cancelAnimationFrame(this.#frame);
        this.#frame = requestAnimationFrame(draw);
      });
    } finally {
      cancelAnimationFrame(this.#frame);
    }
    draw();
    this.#more.hidden = values.every(({ proved }) => proved);
  }

  /** @param {State} state */
  #reset(state) {
    this.#tokens.forEach((token, side) => fill(token, sideToken(state.game, side)));
    this.#more.hidden = true;
    this.#verdict.textContent = state.over ? 'The game is over.' : 'Searching…';
    this.#effort.textContent = '';
    for (const row of this.#rows) row.hidden = true;
    if (state.over) this.#setBar({ p1win: 1, p2win: 0, draw: 0.5, none: 0.5 }[state.result]);
  }

  /** @param {number} firstShare */
  #setBar(firstShare) {
    this.#fill.style.height = `${100 * firstShare}%`;
    this.bar.ariaValueNow = (100 * firstShare).toFixed(0);
    this.bar.ariaValueText = this.#verdict.textContent;
  }

  /**
   * @param {State} state
   * @param {Value[]} values
   * @param {string} info
   */
  #show(state, values, info) {
    if (!values.length) return;
    this.#verdict.textContent = verdict(state, values[0]);
    this.#setBar(state.turn === 0 ? share(values[0]) : 1 - share(values[0]));
    this.#rows.forEach((row, i) => {
      const value = values[i];
      row.hidden = !value;
      if (!value) return;
      row.onclick = () => this.#play(value.pv[0]);
      fill(row,
        html('span', { class: `score ${value.proved}` }, describe(value).join(' ')),
        html('span', { class: 'pv' }, html('b', {}, value.pv[0]), ` ${value.pv.slice(1, listedPlies).join(' ')}`));
    });
    const nodes = grouped(Number(after(info, 'nodes')));
    this.#effort.textContent = `Values for ${sideName(state.game, state.turn)} · depth ${after(info, 'depth')} · ${nodes} nodes`;
  }
}

/**
 * Takes in a line of the engine's report.
 * @param {string} line
 * @param {Value[]} values
 */
function read(line, values) {
  if (line.startsWith('info depth')) {
    const unit = after(line, 'score') === 'mate' ? 'mate' : 'cp';
    values[Number(after(line, 'multipv')) - 1] = { pv: pvOf(line), unit, score: Number(after(line, unit)), proved: '', exact: false };
  } else if (line.startsWith('info string move ')) {
    const [name, proved, plies] = line.split(' ').slice(3);
    Object.assign(values.find(({ pv }) => pv[0] === name) ?? {}, { proved, exact: Boolean(plies) });
  }
}

/**
 * @param {State} state
 * @param {Value} best
 */
function verdict({ game, turn }, best) {
  const leader = sideName(game, best.score > 0 ? turn : 1 - turn);
  const [, distance] = describe(best);
  if (best.proved === 'draw') return 'A draw with best play';
  if (best.proved) return `${leader} wins ${distance || 'with best play'}`;
  if (best.unit === 'mate') return `${leader} seems to win ${distance}`;
  return Math.abs(best.score) < 30 ? 'About even' : `${leader} is ${Math.abs(best.score) < 100 ? 'slightly ' : ''}ahead`;
}
