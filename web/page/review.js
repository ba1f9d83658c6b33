// The review of a whole game: its graph, each side's accuracy, and what was better.

import { sideName } from './boards/index.js';
import { button, card, row, table } from './controls.js';
import { fill, html, svg } from './dom.js';
import { after, Engine, positionText } from './engine.js';
import { LineButton } from './line.js';
import { guarded, tell } from './notice.js';
import { scoreText } from './value.js';

/** @import { State } from './engine.js' */
/** @import { Ply, Tree } from './tree.js' */
/** @import { Value } from './value.js' */

/** @typedef {{judgement: '' | 'inaccuracy' | 'mistake' | 'blunder', played: Value, best: Value}} Verdict */

/**
 * The answer to "review", and the positions that its chances are for.
 * @typedef {{chances: number[], moves: Verdict[], sides: {moves: number, accuracy: number}[], plies: Ply[]}} Report
 */

const judgements = {
  inaccuracy: { nag: 6, plural: 'Inaccuracies', phrase: 'an inaccuracy' },
  mistake: { nag: 2, plural: 'Mistakes', phrase: 'a mistake' },
  blunder: { nag: 4, plural: 'Blunders', phrase: 'a blunder' },
};
/** The first annotation glyphs, which grade a move. */
const marks = ['', '!', '?', '!!', '??', '!?', '?!'];
const [width, height] = [300, 90];

/**
 * Returns a move's glyphs, with the review's grade unless the record has its own.
 * @param {Ply} ply
 */
export function nagsOf({ nags = [], verdict }) {
  return verdict?.judgement && !nags.some((nag) => marks[nag]) ? [...nags, judgements[verdict.judgement].nag] : nags;
}

/** @param {Ply} ply */
export const markOf = (ply) => nagsOf(ply).map((nag) => marks[nag] ?? '').join('');

export class Review {
  /** An engine of its own lets the user step through the game meanwhile. */
  #engine = new Engine((reason) => tell(reason || 'The connection to the engine is lost, so the review has ended.'));
  /** @type {WeakMap<Tree, Report>} */
  #reports = new WeakMap();
  /** The game that is being reviewed. @type {Tree | undefined} */
  #running;
  /** @type {Report | undefined} */
  #drawn;
  /** @type {Ply | undefined} */
  #shown;
  #seek;
  #progress = html('progress', { 'aria-label': 'Review' });
  #waiting = row(this.#progress, button('Stop', () => this.#engine.close()));
  #cursor = svg('path', { class: 'cursor', d: `M0 0V${height}` });
  #summary = html('div', { class: 'stack' });
  #remark = html('p', {});
  #better;
  #result;

  /**
   * @param {(ply: Ply) => unknown} seek
   * @param {(ply: Ply, move: string) => unknown} playFrom
   */
  constructor(seek, playFrom) {
    this.#seek = guarded(seek);
    this.#better = new LineButton((move) => this.#shown?.parent && playFrom(this.#shown.parent, move), 'better');
    this.#result = html('div', { class: 'stack' }, this.#summary, html('div', { class: 'lines' }, this.#remark, this.#better.element));
    this.element = card('Review', this.#waiting, this.#result);
    this.element.classList.add('review');
  }

  /**
   * Reviews a game's main line, from its last null move if it has any.
   * @param {Tree} tree
   * @param {() => void} changed Is called when the review begins and ends.
   */
  async run(tree, changed) {
    const { end } = tree.root;
    const { from, moves } = tree.position(end);
    const plies = [tree.root, ...end.path].slice(-moves.length - 1);
    if (this.#running === tree) return;
    this.#engine.close();
    this.#running = tree;
    this.#progress.value = 0;
    changed();
    try {
      /** @type {Report} */
      const report = await this.#engine.ask('review', {
        argument: { game: tree.game, position: positionText(from, moves) },
        listen: (line) => (this.#progress.value = Number(after(line, 'done')) / plies.length || 0),
      });
      report.moves.forEach((verdict, i) => (plies[i + 1].verdict = verdict));
      this.#reports.set(tree, { ...report, plies });
      if (plies[0] !== tree.root) tell(`The review begins after the null move ${plies[0].label}`, 'remark');
    } finally {
      if (this.#running === tree) {
        this.#running = undefined;
        this.#engine.close();
        changed();
      }
    }
  }

  /**
   * @param {Tree} tree
   * @param {State} state
   */
  show(tree, state) {
    const running = this.#running === tree;
    const report = running ? undefined : this.#reports.get(tree);
    this.element.hidden = !running && !report;
    [this.#waiting.hidden, this.#result.hidden] = [!running, running];
    if (!report) return;
    if (report !== this.#drawn) fill(this.#summary, this.#graph(report, state), accuracyTable(report, state));
    [this.#drawn, this.#shown] = [report, tree.at];
    const place = report.plies.indexOf(tree.at);
    this.#cursor.setAttribute('visibility', place < 0 ? 'hidden' : 'visible');
    this.#cursor.setAttribute('transform', `translate(${xOf(report, Math.max(place, 0))} 0)`);
    this.#remark.textContent = remarkOn(tree.at);
    const { verdict, number } = tree.at;
    this.#better.show(verdict?.judgement ? verdict.best : undefined, number);
  }

  /**
   * @param {Report} report
   * @param {State} state
   */
  #graph(report, state) {
    const points = report.chances.map((chances, i) => [xOf(report, i), height * (1 - chances / 100)]);
    const curve = points.map((point) => point.join(' ')).join('L');
    const dots = report.moves.map(({ judgement }, i) => judgement && svg('circle', { class: judgement, cx: points[i + 1][0], cy: points[i + 1][1], r: 4 },
      svg('title', {}, report.plies[i + 1].label + markOf(report.plies[i + 1]))));
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      const box = graph.getBoundingClientRect();
      const place = Math.round(((event.clientX - box.x) / box.width) * report.moves.length);
      return this.#seek(report.plies[Math.min(Math.max(place, 0), report.moves.length)]);
    };
    /** @type {SVGElement} */
    const graph = svg('svg', { class: 'graph', viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': `${sideName(state, 0)}’s chances after each move`, onclick },
      svg('rect', { width, height }),
      svg('path', { class: 'area', d: `M0 ${height}L${curve}V${height}z` }),
      svg('path', { class: 'even', d: `M0 ${height / 2}H${width}` }),
      svg('path', { class: 'curve', d: `M${curve}` }),
      this.#cursor, ...dots);
    return graph;
  }
}

/** @type {(report: Report, place: number) => number} */
const xOf = (report, place) => (width * place) / Math.max(report.moves.length, 1);

/**
 * @param {Report} report
 * @param {State} state
 */
function accuracyTable({ moves, sides }, state) {
  /** @type {(judgement: string, side: number) => string} */
  const count = (judgement, side) => `${moves.filter((move) => move.judgement === judgement && move.played.turn === side).length}`;
  return table(['', sideName(state, 0), sideName(state, 1)], [
    ['Accuracy', ...sides.map((side) => html('b', { class: 'accuracy' }, side.moves ? `${side.accuracy.toFixed(0)}%` : '–'))],
    ...Object.entries(judgements).map(([name, { nag, plural }]) => [html('span', { class: name }, `${plural} ${marks[nag]}`), count(name, 0), count(name, 1)]),
  ]);
}

/** @param {Ply} ply */
function remarkOn({ verdict, label }) {
  if (!verdict) return 'Choose a move of the game, in the graph or the list.';
  const { judgement, played, best } = verdict;
  if (judgement) return `${label} (${scoreText(played)}) is ${judgements[judgement].phrase}. Better was`;
  return `${label} (${scoreText(played)}) is ${played.pv[0] === best.pv[0] ? 'the best move found' : 'sound'}.`;
}
