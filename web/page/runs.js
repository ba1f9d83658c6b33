// What each method made of one puzzle.

import { card, table } from './controls.js';
import { fill, html } from './dom.js';
import { after, pvOf } from './engine.js';
import { grouped, titleOf } from './names.js';

const listedMoves = 60;
const notePrefix = 'info string note: ';

export class Runs {
  /** The cells of each method's row. @type {Map<string, import('./dom.js').Child[]>} */
  #rows = new Map();
  #summary = html('div', { class: 'caption', role: 'status' });
  #table = html('div', { class: 'runs' });
  element = card('Results', this.#summary, this.#table);

  clear() {
    this.#rows.clear();
    fill(this.#summary, html('p', { class: 'quiet' }, 'Solve with one method after another to compare their counts.'));
    fill(this.#table);
  }

  /**
   * Adds a row, and returns the solution's moves.
   * @param {string[]} report The engine's lines.
   * @param {boolean} summarise Whether to say in words how this run ended.
   */
  add(report, summarise) {
    const verdict = report.find((line) => /^info string (solved|unsolvable|stuck|limit) /.test(line)) ?? '';
    const info = report.at(-1) ?? '';
    const [algorithm, heuristic, cost, limit] = ['algorithm', 'heuristic', 'cost', 'limit'].map((key) => after(verdict, key));
    const status = after(verdict, 'string');
    const optimal = after(verdict, 'optimal') === 'true';
    const moves = pvOf(info);
    this.#rows.set(`${algorithm} ${heuristic}`, [
      html('span', {}, titleOf(algorithm), html('small', {}, heuristic)),
      html('span', {}, cost || '–', html('small', {}, cost ? optimal && 'optimal' : limit === 'cancelled' ? 'stopped' : `${limit} ${status}`)),
      ...[after(verdict, 'expanded'), after(verdict, 'generated'), after(info, 'time')].map((count) => grouped(Number(count))),
    ]);
    fill(this.#table, table(['Method', 'Cost', 'Expanded', 'Generated', 'ms'], [...this.#rows.values()]));
    fill(this.#summary);
    if (!summarise) return moves;
    const headline = {
      solved: `Solved at cost ${cost}${optimal ? ', which is optimal' : ''}`, unsolvable: 'There is no solution', stuck: 'The search is stuck',
    }[status] ?? (limit === 'cancelled' ? 'The search was stopped' : `The search reached its limit on ${limit}`);
    fill(this.#summary,
      html('p', { class: 'verdict' }, headline),
      moves.length > 0 && html('p', {}, html('code', {}, moves.slice(0, listedMoves).join(' '), moves.length > listedMoves && ' …')),
      ...report.filter((line) => line.startsWith(notePrefix)).map((line) => html('p', { class: 'quiet' }, line.slice(notePrefix.length))));
    return moves;
  }
}
