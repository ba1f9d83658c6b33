// The Explain screen: a search's picture, step by step.

import { pushAddress, saveAddress } from './address.js';
import { card, field, form, offer, row, submit, textArea } from './controls.js';
import { fill, html } from './dom.js';
import { menu, MethodFields, methodIn, settingsOf, withTitles } from './method.js';
import { choicesOf, grouped, splitGame, titleOf } from './names.js';
import { tell } from './notice.js';
import { readPasted } from './paste.js';
import { Stepper } from './stepper.js';
import { Tables } from './tables.js';
import { isDark } from './theme.js';
import { Viewport } from './viewport.js';

/** @import { Choices, Method } from './method.js' */
/** @typedef {{subject: string, instance?: string} & Method} Question */

const stepMs = 900;

/** @type {[string, Question][]} */
const examples = [
  ['α-β on tic-tac-toe', { subject: 'tictactoe', depth: 2 }],
  ['α-β on a tree of numbers', { subject: 'tree', instance: 'A(B(3,12,8),C(2,4,6),D(14,5,2))' }],
  ['A winning strategy in Grundy’s game', { subject: 'grundy', instance: '7', algorithm: 'strategy' }],
  ['A* on the 8-puzzle', { subject: 'sliding', algorithm: 'astar', heuristic: 'misplaced' }],
  ['Breadth-first search on the 8-puzzle', { subject: 'sliding', instance: '283/104/765 to 123/804/765', algorithm: 'bfs', order: 'left, up, right, down' }],
  ['The missionaries’ state graph', { subject: 'missionaries', instance: '3,2', algorithm: 'states' }],
  ['Backtracking on four queens', { subject: 'queens', instance: '4', algorithm: 'backtrack' }],
  ['AO* on an AND/OR graph', { subject: 'andor' }],
];

export class ExplainScreen {
  #engine;
  #catalog;
  #examples;
  #stepper;
  #steps = 0;
  /** The question that is on show. @type {Question} */
  #question;
  #viewport = new Viewport();
  #title = html('h1', { class: 'status' });
  #caption = html('p', { class: 'step-caption', 'aria-live': 'polite' });
  #remarks = html('div', { class: 'caption' });
  #tables = new Tables(() => this.step(0));
  #details = card('This step', this.#remarks, this.#tables.element);
  #example = menu('example', () => this.#ask(this.#examples[Number(this.#example.value)][1]));
  #subject = menu('subject', () => this.#ask({ subject: this.#subject.value }));
  #instance = textArea('instance', 'Position or instance');
  #method = new MethodFields(() => this.#submit());

  /**
   * @param {import('./engine.js').Engine} engine
   * @param {import('./engine.js').Subject[]} catalog
   */
  constructor(engine, catalog) {
    this.#engine = engine;
    this.#catalog = catalog;
    this.#examples = examples.filter(([, { subject }]) => catalog.some(({ name }) => name === subject));
    this.#question = this.#examples[0][1];
    this.#stepper = new Stepper(engine, (step) => this.#draw(step), 1);
    offer(this.#example, this.#examples.map(([label], i) => [`${i}`, label]));
    this.#example.prepend(html('option', { value: '', hidden: true }, 'Choose an example'));
    this.element = html('div', { class: 'screen wide explain' },
      html('section', { class: 'stage' }, this.#title, this.#viewport.element, this.#stepper.element, this.#caption),
      html('aside', {},
        this.#details,
        card('Search', form(() => this.#submit(),
          row(field('Example', this.#example), field('Game or puzzle', this.#subject)),
          field('Position', this.#instance),
          this.#method.element,
          submit('Explain the search', true)))));
  }

  /**
   * @param {string} _name
   * @param {URLSearchParams} settings
   */
  enter(_name, settings) {
    const [subject, step] = [settings.get('subject'), Number(settings.get('step')) - 1];
    if (!subject) return this.#explain(this.#question, this.#steps ? this.#stepper.at : Infinity);
    return this.#explain({ subject, instance: settings.get('instance') ?? '', ...methodIn(settings) }, step >= 0 ? step : Infinity);
  }

  /** @param {number} step */
  step(step) {
    return this.#stepper.go(this.#stepper.at + step);
  }

  recolour() {
    return this.step(0);
  }

  /** @param {string} subject */
  #entryOf(subject) {
    return this.#catalog.find(({ name }) => name === splitGame(subject).base);
  }

  /** @returns {Promise<void>} */
  async #submit() {
    const question = { subject: this.#subject.value, instance: this.#instance.value, ...this.#method.value };
    if (!question.instance.trim() || question.instance === this.#question.instance || this.#entryOf(question.subject)?.kind === 'tree') return this.#ask(question);
    const found = await readPasted(this.#engine, question.subject, question.instance);
    // A puzzle's text stays as it was typed. A game's may be a record, and of another game.
    if (found.record) Object.assign(question, { subject: found.game, instance: [found.from || 'startpos', ...(found.moves.length ? ['moves', ...found.moves] : [])].join(' ') });
    await this.#ask(question);
    if (found.more) tell('The text holds more than one position. This is the first.', 'remark');
  }

  /**
   * Explains what the user chose, and lets Back return to the search before.
   * @param {Question} question
   */
  #ask(question) {
    return this.#explain(question, Infinity, true);
  }

  /** @param {Question} question */
  async #explain(question, step = Infinity, asked = false) {
    /** @type {{title: string, steps: number, method: Method, choices: Choices}} */
    const { title, steps, method, choices } = await this.#stepper.hold(this.element, () => this.#engine.ask('explain', { argument: question }));
    const { subject, instance = '' } = question;
    [this.#question, this.#steps] = [{ subject, instance, ...method }, steps];
    if (asked) pushAddress('explain', settingsOf(this.#question));
    // An instance may follow the subject's name, but no word does.
    this.#title.textContent = withTitles(title).replace(/(?<= o[nf] )\w+(?=$|[,:]| [^a-z])/, (name) => (name === splitGame(subject).base ? titleOf(name) : name));
    this.#fillForm(choices);
    this.#tables.clear();
    this.#viewport.fit();
    this.#stepper.reset(steps, stepMs);
    await this.#stepper.go(step);
  }

  /** @param {Choices} choices */
  #fillForm(choices) {
    const { subject, instance = '' } = this.#question;
    const { kind, syntax = '' } = this.#entryOf(subject) ?? {};
    const key = (/** @type {Question} */ question) => JSON.stringify(Object.entries(settingsOf(question)).sort());
    const example = this.#examples.findIndex(([, known]) => key(known) === key(this.#question));
    this.#example.value = example < 0 ? '' : `${example}`;
    offer(this.#subject, choicesOf([...new Set([...this.#catalog.map(({ name }) => name), subject])]), subject);
    this.#method.offer(choices);
    this.#method.value = this.#question;
    this.#instance.value = instance;
    this.#instance.placeholder = kind === 'game' ? 'The start position' : ['An example', syntax.replace(/^[A-Z-]*FILE\|?/, '')].filter(Boolean).join(', or ');
  }

  /** @param {number} at The stepper counts from 0, and ends on the result. */
  async #draw(at) {
    const step = at < this.#steps ? at + 1 : 0;
    /** @type {{svg: string, lines: string[], panels: import('./tables.js').Window[]}} */
    const { svg, lines, panels } = await this.#engine.ask('picture', { argument: { question: this.#question, step, dark: isDark(), rows: this.#tables.wanted } });
    this.#viewport.show(svg);
    this.#caption.textContent = lines[0];
    fill(this.#remarks, ...lines.slice(1).map((line) => html('p', {}, withTitles(line))));
    this.#tables.show(panels);
    this.#details.hidden = lines.length + panels.length === 1;
    saveAddress('explain', { ...settingsOf(this.#question), step: step || '' });
    return step ? `Step ${grouped(step)} of ${grouped(this.#steps)}` : 'Result';
  }
}
