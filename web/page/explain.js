// The Explain screen: a search's picture, step by step.

import { saveAddress } from './address.js';
import { card, field, form, offer, row, select, submit, table, textArea } from './controls.js';
import { fill, html } from './dom.js';
import { choicesOf, splitGame } from './names.js';
import { guarded } from './notice.js';
import { Stepper } from './stepper.js';
import { isDark } from './theme.js';
import { Viewport } from './viewport.js';

/** @typedef {{subject: string, instance?: string, algorithm?: string, heuristic?: string, depth?: number}} Question */
/** @typedef {{title: string, columns: string[], rows: string[][], more?: number}} Panel */

const stepMs = 900;

/** @type {[string, Question][]} */
const examples = [
  ['α-β on tic-tac-toe', { subject: 'tictactoe', depth: 2 }],
  ['α-β on a tree of numbers', { subject: 'tree', instance: '[[3,12,8],[2,4,6],[14,5,2]]' }],
  ['A winning strategy in Grundy’s game', { subject: 'grundy', instance: '7', algorithm: 'strategy' }],
  ['A* on the 8-puzzle', { subject: 'sliding', algorithm: 'astar', heuristic: 'misplaced' }],
  ['The missionaries’ state graph', { subject: 'missionaries', instance: '3,2', algorithm: 'states' }],
  ['Backtracking on four queens', { subject: 'queens', instance: '4', algorithm: 'backtrack' }],
  ['AO* on an AND/OR graph', { subject: 'andor' }],
];

export class ExplainScreen {
  #engine;
  #catalog;
  #stepper;
  #steps = 0;
  /** The question that is on show. @type {Question} */
  #question = examples[0][1];
  #viewport = new Viewport();
  #title = html('h1', { class: 'status' });
  #caption = html('div', { class: 'caption', 'aria-live': 'polite' });
  #panels = html('div', { class: 'stack' });
  #example = select('example', () => this.#explain(examples[Number(this.#example.value)][1]));
  #subject = select('subject', () => this.#explain({ subject: this.#subject.value }));
  #instance = textArea('instance', 'Position or instance');
  #algorithm = select('algorithm', () => this.#submit());
  #heuristic = select('heuristic', () => this.#submit());
  #heuristicField = field('Heuristic', this.#heuristic);
  /** @type {HTMLInputElement} */
  #depth = html('input', { name: 'depth', type: 'number', min: 1, max: 99, placeholder: 'Default', onchange: guarded(() => this.#submit()) });

  /**
   * @param {import('./engine.js').Engine} engine
   * @param {import('./engine.js').Subject[]} catalog
   */
  constructor(engine, catalog) {
    this.#engine = engine;
    this.#catalog = catalog;
    this.#stepper = new Stepper(engine, (step) => this.#draw(step));
    offer(this.#example, examples.map(([label], i) => [`${i}`, label]));
    this.#example.prepend(html('option', { value: '', hidden: true }, 'Choose an example'));
    this.element = html('div', { class: 'screen wide' },
      html('section', { class: 'stage' }, this.#title, this.#viewport.element, this.#stepper.element),
      html('aside', {},
        card('This step', this.#caption, this.#panels),
        card('Search', form(() => this.#submit(),
          field('Example', this.#example),
          row(field('Game or puzzle', this.#subject), field('Depth', this.#depth)),
          row(field('Algorithm', this.#algorithm), this.#heuristicField),
          field('Position', this.#instance),
          submit('Explain', true)))));
  }

  /**
   * @param {string} _name
   * @param {URLSearchParams} settings
   */
  enter(_name, settings) {
    const step = Number(settings.get('step')) - 1;
    const [subject, instance, algorithm, heuristic] = ['subject', 'instance', 'algorithm', 'heuristic'].map((name) => settings.get(name) ?? '');
    if (!subject) return this.#explain(this.#question, this.#steps ? this.#stepper.at : Infinity);
    return this.#explain({ subject, instance, algorithm, heuristic, depth: Math.trunc(Number(settings.get('depth'))) || 0 }, step >= 0 ? step : Infinity);
  }

  /** @param {number} step */
  step(step) {
    return this.#stepper.go(this.#stepper.at + step);
  }

  recolour() {
    return this.step(0);
  }

  #submit() {
    return this.#explain({
      subject: this.#subject.value, instance: this.#instance.value.trim(), algorithm: this.#algorithm.value, heuristic: this.#heuristic.value,
      depth: Math.trunc(this.#depth.valueAsNumber) || 0,
    });
  }

  /** @param {Question} question */
  async #explain(question, step = Infinity) {
    this.#fillForm(question);
    /** @type {{title: string, steps: number}} */
    const { title, steps } = await this.#engine.ask('explain', { argument: question });
    [this.#question, this.#steps, this.#title.textContent] = [question, steps, title];
    this.#viewport.fit();
    this.#stepper.reset(steps, stepMs);
    await this.#stepper.go(step);
  }

  /** @param {Question} question */
  #fillForm(question) {
    const subject = this.#catalog.find(({ name }) => name === splitGame(question.subject).base);
    const { algorithms = [], heuristics = [], kind, syntax = '' } = subject ?? {};
    const example = examples.findIndex(([, known]) => known === question);
    this.#example.value = example < 0 ? '' : `${example}`;
    offer(this.#subject, choicesOf([...new Set([...this.#catalog.map(({ name }) => name), question.subject])]), question.subject);
    offer(this.#algorithm, [['', 'Default'], ...choicesOf(kind === 'puzzle' ? [...algorithms, 'states'] : algorithms)], question.algorithm ?? '');
    offer(this.#heuristic, [['', 'Default'], ...choicesOf(heuristics)], question.heuristic ?? '');
    this.#heuristicField.hidden = !heuristics.length;
    this.#instance.value = question.instance ?? '';
    this.#instance.placeholder = kind === 'game' ? 'The start position' : `An example, or ${syntax}`;
    this.#depth.value = `${question.depth || ''}`;
  }

  /** @param {number} at The stepper counts from 0, and ends on the result. */
  async #draw(at) {
    const step = at < this.#steps ? at + 1 : 0;
    /** @type {{svg: string, lines: string[], panels: Panel[]}} */
    const { svg, lines, panels } = await this.#engine.ask('picture', { argument: { step, dark: isDark() } });
    this.#viewport.show(svg);
    fill(this.#caption, ...lines.map((line) => html('p', {}, line)));
    fill(this.#panels, ...panels.map(({ title, columns, rows, more }) => html('div', {},
      html('h3', {}, title),
      rows.length ? table(columns, rows) : html('p', { class: 'quiet' }, 'Empty'),
      Boolean(more) && html('p', { class: 'quiet' }, `… and ${more} more`))));
    saveAddress('explain', { ...this.#question, depth: this.#question.depth || '', step: step || '' });
    return step ? `Step ${step} of ${this.#steps}` : 'Result';
  }
}
