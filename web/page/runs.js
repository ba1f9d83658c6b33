// What each method made of one puzzle.

import { card, table } from './controls.js';
import { fill, html } from './dom.js';
import { heuristicTitle, withTitles } from './method.js';
import { grouped, titleOf } from './names.js';

/**
 * The answer to "solve".
 * @typedef {object} Outcome
 * @property {'solved' | 'unsolvable' | 'stuck' | 'limit'} status
 * @property {string} limit
 * @property {string} algorithm
 * @property {string} heuristic
 * @property {import('./method.js').Method} method The fields that the algorithm took.
 * @property {string[]} moves
 * @property {string} cost Of the moves, or "" if they reach no goal.
 * @property {string} total With the moves that were made by hand.
 * @property {boolean} optimal
 * @property {number} expanded
 * @property {number} generated
 * @property {number} ms
 * @property {string[]} notes
 */

const listedMoves = 60;

/** What a table says of a search that found nothing, and what a sentence does. @type {Record<string, [string, string]>} */
const failures = {
  unsolvable: ['no solution', 'There is no solution'],
  stuck: ['stuck', 'The search is stuck: try Backtracking or A*'],
  cancelled: ['stopped', 'The search was stopped'],
  depth: ['depth limit', 'No solution was found within the depth limit'],
  time: ['out of time', 'The search ran out of time'],
  memory: ['out of memory', 'The search filled its memory'],
};

/** @param {Outcome} outcome */
const failureOf = ({ status, limit }) => failures[limit || status] ?? [`${limit} limit`, `The search reached its limit on ${limit}`];

export class Runs {
  /** The cells of each method's row. @type {Map<string, import('./dom.js').Child[]>} */
  #rows = new Map();
  #afterMoves = false;
  #summary = html('div', { class: 'caption' });
  #table = html('div', { class: 'runs' });
  /** How the last run ended, for a place beside the board. */
  verdict = html('p', { class: 'verdict', role: 'status' });
  element = card('Results', this.#summary, this.#table);

  /** @param {boolean} afterMoves Whether the runs to come start after moves by hand. */
  clear(afterMoves) {
    this.#afterMoves = afterMoves;
    this.#rows.clear();
    this.say('');
    fill(this.#summary, html('p', { class: 'quiet' }, 'Solve with one method after another to compare their counts.'));
    fill(this.#table);
  }

  /**
   * Replaces the verdict, and drops the words that went with it.
   * @param {string} verdict
   */
  say(verdict) {
    this.verdict.textContent = verdict;
    fill(this.#summary);
  }

  /**
   * Adds a row.
   * @param {Outcome} outcome
   */
  add(outcome) {
    const { algorithm, heuristic, cost, optimal, method: { depth, weight, order, tieBreak, goalTest } } = outcome;
    const details = [heuristicTitle(heuristic), weight && `weight ${weight}`, depth && `depth ${depth}`, order, tieBreak && `ties: ${tieBreak}`, goalTest && 'early goal test'].filter(Boolean).join(', ');
    this.#rows.set(`${algorithm} ${details}`, [
      html('span', {}, titleOf(algorithm), html('small', {}, details)),
      html('span', {}, cost || '–', html('small', {}, cost ? optimal && 'optimal' : failureOf(outcome)[0])),
      ...[outcome.expanded, outcome.generated, outcome.ms].map(grouped),
    ]);
    fill(this.#table, table(['Method', this.#afterMoves ? 'Cost from here' : 'Cost', 'Expanded', 'Generated', 'ms'], [...this.#rows.values()]));
  }

  /**
   * Says in words how a run ended.
   * @param {Outcome} outcome
   */
  summarise(outcome) {
    const { status, limit, moves, cost, total, optimal, notes } = outcome;
    const claim = optimal ? 'is optimal' : 'may not be the least';
    if (!cost) this.say(`${failureOf(outcome)[1]}${this.#afterMoves && status === 'unsolvable' ? ' from here' : ''}`);
    else if (this.#afterMoves) this.say(`Solved${total && ` at cost ${total} in all`}. From here: ${cost}, which ${claim}`);
    else this.say(`Solved at cost ${cost}, which ${claim}`);
    const advice = !cost && ['time', 'memory'].includes(limit) && 'A* with a weight above 1 needs less, though its solution may not be optimal.';
    fill(this.#summary,
      moves.length > 0 && html('p', {}, html('code', {}, moves.slice(0, listedMoves).join(' '), moves.length > listedMoves && ' …')),
      ...[...notes, advice].map((note) => note && html('p', { class: 'quiet' }, withTitles(note))));
  }
}
