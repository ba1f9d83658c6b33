// The Puzzles screen: set one up, solve it, play the solution back and compare methods.

import { addressOf, saveAddress } from './address.js';
import { button, card, field, form, offer, pick, row, select, submit, textArea } from './controls.js';
import { animated, fill, html, refill } from './dom.js';
import { option, setup } from './engine.js';
import { choicesOf, grouped } from './names.js';
import { guarded, tell } from './notice.js';
import { Runs } from './runs.js';
import { drawScene } from './scenes/index.js';
import { Stepper } from './stepper.js';
import { isDark } from './theme.js';
import { readPicture } from './viewport.js';

/** @import { Imported, State } from './engine.js' */

const hashMB = 256;
const solveMs = 120_000;
const compareMs = 1000;
const offeredMoves = 24;
/** A longer instance is no use to edit, and slow to lay out. */
const longestShown = 10_000;

export class PuzzleScreen {
  #engine;
  #puzzles;
  #stepper;
  /** The instance as it was set up. @type {State | undefined} */
  #start;
  /** The moves that the user has made since, and the engine's way on from there. @type {string[]} */
  #played = [];
  /** @type {string[]} */
  #solution = [];
  #shownStep = 0;
  #stopped = false;

  #puzzle = select('puzzle', () => this.#load(this.#puzzle.value, '', []));
  #instance = textArea('instance', 'Instance');
  #about = html('p', { class: 'quiet' });
  #algorithm = select('algorithm', () => this.#save());
  #heuristic = select('heuristic', () => this.#save());
  #shuffle = button('Shuffle', () => this.#shuffleTiles());
  #setUp = row(submit('Set up'), this.#shuffle);
  #solveButtons = [button('Solve', () => this.#solve(), { primary: true }), button('Compare all', () => this.#compare())];
  #stop = button('Stop', () => {
    this.#stopped = true;
    this.#engine.stop();
  }, { primary: true });
  #explainLink = html('a', {}, 'Explain this search');
  #status = html('h1', { class: 'status', role: 'status' });
  #sceneBox = html('div', { class: 'board-box' });
  #moves = html('div', { class: 'toolbar choices' });
  #runs = new Runs();

  /**
   * @param {import('./engine.js').Engine} engine
   * @param {import('./engine.js').Subject[]} puzzles
   */
  constructor(engine, puzzles) {
    this.#engine = engine;
    this.#puzzles = puzzles;
    this.#stepper = new Stepper(engine, (step) => this.#draw(step));
    this.#stop.hidden = true;
    offer(this.#puzzle, choicesOf(puzzles.map(({ name }) => name)));
    this.element = html('div', { class: 'screen wide' },
      html('section', { class: 'stage' }, this.#status, html('div', { class: 'table-top' }, this.#sceneBox), this.#moves,
        html('div', { class: 'toolbar' }, ...this.#solveButtons, this.#stop), this.#stepper.element),
      html('aside', {},
        card('Puzzle', field('Name', this.#puzzle), form(() => this.#import(), this.#instance, this.#about, this.#setUp)),
        card('Method', row(field('Algorithm', this.#algorithm), field('Heuristic', this.#heuristic)), this.#explainLink),
        this.#runs.element));
  }

  get #origin() {
    if (!this.#start) throw new Error('No puzzle is set up yet.');
    return this.#start;
  }

  get #path() {
    return [...this.#played, ...this.#solution];
  }

  /**
   * @param {string} _name
   * @param {URLSearchParams} settings
   */
  async enter(_name, settings) {
    const puzzle = settings.get('puzzle');
    if (!puzzle) return this.#start ? this.step(0) : this.#load(this.#puzzle.value, '', []);
    if (!this.#puzzles.some(({ name }) => name === puzzle)) throw new Error(`There is no puzzle called “${puzzle}”.`);
    await this.#load(puzzle, settings.get('from') ?? '', settings.get('moves')?.split(' ') ?? []);
    for (const control of [this.#algorithm, this.#heuristic]) pick(control, settings.get(control.name));
    this.#save();
  }

  /** @param {number} step */
  step(step) {
    return this.#stepper.go(this.#stepper.at + step);
  }

  /**
   * @param {string} puzzle
   * @param {string} from
   * @param {string[]} moves
   */
  async #load(puzzle, from, moves) {
    /** @type {State} */
    const start = await this.#engine.ask('state', { first: setup(puzzle, from, []) });
    if (moves.length) await this.#engine.ask('state', { first: setup(puzzle, from, moves) });
    const same = start.game === this.#start?.game;
    const { about } = start;
    const syntax = this.#puzzles.find(({ name }) => name === start.game)?.syntax ?? '';
    this.#start = start;
    this.#puzzle.value = this.element.dataset.game = start.game;
    const long = start.position.length > longestShown;
    this.#instance.value = long ? '' : start.position;
    this.#instance.placeholder = long ? 'This instance is too long to show. Paste another here.' : '';
    this.#instance.hidden = this.#setUp.hidden = !syntax;
    // Without states, as in an AND/OR graph, there is nothing to play back.
    this.#stepper.element.hidden = !start.label;
    fill(this.#about, `${about.charAt(0).toUpperCase()}${about.slice(1)}. `, syntax && html('code', {}, syntax.replace(/^[A-Z-]*FILE\|/, '')));
    this.#shuffle.hidden = !start.shuffles;
    offer(this.#algorithm, choicesOf(start.algorithms), same ? this.#algorithm.value : '');
    offer(this.#heuristic, choicesOf(start.heuristics), same ? this.#heuristic.value : '');
    await this.#standAfter(moves);
  }

  /**
   * Makes the state after moves the one to solve from.
   * @param {string[]} moves
   */
  #standAfter(moves) {
    [this.#played, this.#solution] = [moves, []];
    this.#runs.clear();
    this.#save();
    this.#stepper.reset(moves.length, 400);
    return this.#stepper.go(Infinity);
  }

  async #import() {
    /** @type {Imported} */
    const found = await this.#engine.ask('import', { argument: { game: this.#puzzle.value, text: this.#instance.value } });
    const [from, moves] = found.from.split(/ moves (?=[^"]*$)/);
    await this.#load(found.game, from, moves?.split(' ') ?? []);
    if (found.more) tell('The text holds more than one instance. This is the first.', 'remark');
  }

  async #shuffleTiles() {
    /** @type {State} */
    const { game, position } = await this.#engine.ask('shuffle', { first: setup(this.#origin.game, this.#origin.position, []) });
    await this.#load(game, position, []);
  }

  #save() {
    const { game, position } = this.#origin;
    const method = { algorithm: this.#algorithm.value, heuristic: this.#heuristic.value };
    const moves = this.#played.join(' ');
    saveAddress('puzzles', { puzzle: game, from: position, moves, ...method });
    this.#explainLink.href = addressOf('explain', { subject: game, instance: moves ? `${position} moves ${moves}` : position, ...method });
  }

  /** @param {number} step */
  async #draw(step) {
    const start = this.#origin;
    const moves = this.#path.slice(0, step);
    /** @type {State} */
    const state = await this.#engine.ask('state', { first: setup(start.game, start.position, moves) });
    const play = guarded((/** @type {string} */ move) => this.#standAfter([...moves, move]));
    const offered = state.moves.slice(0, offeredMoves);
    const scene = drawScene({ start, state, moves, advanced: step === this.#shownStep + 1, play });
    if (!this.#sceneBox.contains(scene)) refill(this.#sceneBox, scene);
    refill(this.#moves, ...offered.map(({ move }) => html('button', { class: 'button', 'data-key': move, onclick: () => play(move) }, move)));
    const headline = state.result === 'p1win' ? 'Goal reached' : state.over ? 'No move is left' : step ? `After ${moves.at(-1)}` : 'Start';
    fill(this.#status, headline, html('small', {}, !state.over && offered.length > 0 && 'make a move, or let the engine solve it'));
    this.#status.dataset.result = state.result;
    this.#shownStep = step;
    return `Move ${grouped(step)} of ${grouped(this.#path.length)}`;
  }

  /**
   * Runs each algorithm in turn, and returns the last one's solution.
   * @param {string[]} algorithms
   * @param {number} milliseconds
   */
  async #run(algorithms, milliseconds) {
    if (this.#stepper.at < this.#played.length) await this.#standAfter(this.#played.slice(0, this.#stepper.at));
    const common = [...setup(this.#origin.game, this.#origin.position, this.#played), option('Hash', hashMB), option('Heuristic', this.#heuristic.value)];
    /** @type {string[]} */
    let solution = [];
    this.#setSolving(true);
    try {
      for (const algorithm of algorithms) {
        if (this.#stopped) break;
        /** @type {string[]} */
        const report = [];
        await this.#engine.search([...common, option('Algorithm', algorithm), `go movetime ${milliseconds}`], (line) => report.push(line));
        solution = this.#runs.add(report, algorithms.length === 1);
      }
    } finally {
      this.#setSolving(false);
    }
    return solution;
  }

  /** @param {boolean} solving */
  #setSolving(solving) {
    const focused = [...this.#solveButtons, this.#stop].some((control) => control === document.activeElement);
    this.#stopped = false;
    this.#stop.hidden = !solving;
    for (const control of this.#solveButtons) control.hidden = solving;
    if (focused) (solving ? this.#stop : this.#solveButtons[0]).focus({ preventScroll: true });
  }

  async #solve() {
    const solution = await this.#run([this.#algorithm.value], solveMs);
    if (!this.#origin.label) return this.#drawSearch();
    this.#solution = solution;
    this.#stepper.reset(this.#path.length, Math.min(Math.max(15_000 / solution.length, 30), 500));
    await this.#stepper.go(this.#played.length);
    if (this.#solution.length && animated()) await this.#stepper.play();
  }

  async #drawSearch() {
    const { game, position } = this.#origin;
    await this.#engine.ask('explain', { argument: { subject: game, instance: position, heuristic: this.#heuristic.value } });
    const { svg } = await this.#engine.ask('picture', { argument: { dark: isDark() } });
    fill(this.#sceneBox, readPicture(svg));
    fill(this.#status, 'Result');
  }

  recolour() {
    return this.#sceneBox.querySelector('.picture') && this.#drawSearch();
  }

  /** Depth-limited search is left out, since the page sets no depth. */
  #compare() {
    return this.#run(this.#origin.algorithms.filter((name) => name !== 'dls'), compareMs);
  }
}
