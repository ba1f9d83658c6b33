// The Puzzles screen: set one up, solve it, play the solution back and compare methods.

import { addressOf, pushAddress, saveAddress } from './address.js';
import { singleClicks } from './boards/parts.js';
import { button, card, field, form, offer, row, submit, textArea } from './controls.js';
import { animated, fill, html, refill } from './dom.js';
import { setup } from './engine.js';
import { menu, MethodFields, methodIn, settingsOf } from './method.js';
import { choicesOf, grouped, titleOf } from './names.js';
import { guarded, tell } from './notice.js';
import { readPasted } from './paste.js';
import { Runs } from './runs.js';
import { drawScene } from './scenes/index.js';
import { Stepper } from './stepper.js';
import { isDark } from './theme.js';
import { readPicture } from './viewport.js';

/** @import { State } from './engine.js' */
/** @import { Method } from './method.js' */
/** @import { Outcome } from './runs.js' */
/** @import { Frame, Choice } from './scenes/index.js' */

const offeredMoves = 24;
const filmMs = 15_000;
/** A longer instance is no use to edit, and slow to lay out. */
const longestShown = 10_000;

export class PuzzleScreen {
  #engine;
  #puzzles;
  #stepper;
  /** The instance as it was set up. @type {State | undefined} */
  #start;
  /** The moves that the user has made since, and then the engine's. @type {string[]} */
  #path = [];
  #played = 0;
  /** @type {{step: number, frame: Frame} | undefined} */
  #shown;
  #stopped = false;
  /** Settles when the moves made so far have been drawn. @type {Promise<unknown>} */
  #moving = Promise.resolve();
  /** The method whose search is drawn in place of a state. @type {Method | undefined} */
  #pictured;

  #puzzle = menu('puzzle', () => this.#open(this.#puzzle.value, '', []));
  #instance = textArea('instance', 'Instance');
  #about = html('p', { class: 'quiet' });
  #method = new MethodFields(() => this.#save());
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
    const actions = html('div', { class: 'toolbar' }, ...this.#solveButtons, this.#stop);
    [this.#sceneBox, this.#moves, actions].forEach(singleClicks);
    this.element = html('div', { class: 'screen wide puzzle' },
      html('section', { class: 'stage' }, html('div', { class: 'headline' }, this.#status, this.#runs.verdict),
        html('div', { class: 'table-top' }, this.#sceneBox), this.#moves, actions, this.#stepper.element),
      html('aside', {},
        card('Puzzle', field('Name', this.#puzzle), form(() => this.#import(), this.#instance, this.#about, this.#setUp)),
        card('Method', this.#method.element, this.#explainLink),
        this.#runs.element));
  }

  get #origin() {
    if (!this.#start) throw new Error('No puzzle is set up yet.');
    return this.#start;
  }

  /** The instance, and the moves made by hand up to a step. */
  #task(step = this.#played) {
    return { puzzle: this.#origin.game, from: this.#origin.position, moves: this.#path.slice(0, Math.min(step, this.#played)) };
  }

  /**
   * @param {string} _name
   * @param {URLSearchParams} settings
   */
  async enter(_name, settings) {
    const puzzle = settings.get('puzzle');
    if (!puzzle && this.#start) {
      this.#save();
      return this.#pictured ? this.recolour() : this.step(0);
    }
    if (puzzle && !this.#puzzles.some(({ name }) => name === puzzle)) throw new Error(`There is no puzzle called “${puzzle}”.`);
    await this.#load(puzzle ?? this.#puzzle.value, settings.get('from') ?? '', settings.get('moves')?.split(' ').filter(Boolean) ?? [], methodIn(settings));
    this.#save();
  }

  /** @param {number} step */
  async step(step) {
    await this.#moving;
    if (!this.#pictured) await this.#stepper.go(this.#stepper.at + step);
  }

  recolour() {
    return this.#pictured && !this.#stepper.held ? this.#drawSearch(this.#pictured) : undefined;
  }

  /**
   * Loads what the user chose, and lets Back return to the puzzle before.
   * @param {string} puzzle
   * @param {string} from
   * @param {string[]} moves
   */
  async #open(puzzle, from, moves) {
    await this.#load(puzzle, from, moves, puzzle === this.#start?.game ? this.#method.chosen : {});
    this.#save(pushAddress);
  }

  /**
   * @param {string} puzzle
   * @param {string} from
   * @param {string[]} moves
   * @param {Method} method
   */
  async #load(puzzle, from, moves, method) {
    const [start, frame] = await this.#stepper.hold(this.element, async () => {
      /** @type {State} */
      const state = await this.#engine.ask('state', { first: setup(puzzle, from, []) });
      return /** @type {[State, Frame]} */ ([state, await this.#engine.ask('frame', { argument: { puzzle, from: state.position, moves } })]);
    });
    const { about } = start;
    const syntax = this.#puzzles.find(({ name }) => name === start.game)?.syntax ?? '';
    [this.#start, this.#shown] = [start, undefined];
    this.#puzzle.value = this.element.dataset.game = start.game;
    const long = start.position.length > longestShown;
    this.#instance.value = long ? '' : start.position;
    this.#instance.placeholder = long ? 'This instance is too long to show. Paste another here.' : '';
    this.#instance.hidden = this.#setUp.hidden = !syntax;
    // Without states, as in an AND/OR graph, there is nothing to play back.
    this.#stepper.element.hidden = this.#moves.hidden = !start.label;
    fill(this.#about, `${about.charAt(0).toUpperCase()}${about.slice(1)}. `, syntax && html('code', {}, syntax.replace(/^[A-Z-]*FILE\|/, '')));
    this.#shuffle.hidden = !start.shuffles;
    this.#standAfter(moves, frame, method);
  }

  /**
   * Makes the state after moves the one to solve from.
   * @param {string[]} moves
   * @param {Frame} frame That state.
   * @param {Method} method
   */
  #standAfter(moves, frame, method = this.#method.chosen) {
    [this.#path, this.#played] = [moves, moves.length];
    this.#method.offer(frame.choices);
    this.#method.value = method;
    this.#runs.clear(moves.length > 0);
    this.#endAt(frame);
  }

  /**
   * Drops the engine's moves, and draws the state after the user's.
   * @param {Frame} frame
   */
  #endAt(frame) {
    [this.#path, this.#pictured] = [this.#path.slice(0, this.#played), undefined];
    this.#stepper.reset(this.#played, 400);
    this.#stepper.place(this.#played, this.#show(this.#played, frame));
  }

  /**
   * Makes a move by hand, once those before it have been made.
   * @param {Choice} choice
   */
  #play(choice) {
    const move = this.#moving.then(async () => {
      const step = this.#stepper.at;
      const frame = this.#shown?.step === step ? this.#shown.frame : await this.#frameAt(step);
      const chosen = typeof choice === 'string' ? choice : choice(frame);
      if (!chosen || !frame.moves.includes(chosen)) return;
      const moves = [...this.#path.slice(0, step), chosen];
      this.#standAfter(moves, await this.#engine.ask('frame', { argument: { ...this.#task(), moves } }));
      this.#save();
    });
    this.#moving = move.catch(() => {});
    return move;
  }

  async #import() {
    const found = await readPasted(this.#engine, this.#puzzle.value, this.#instance.value);
    const [from, moves] = found.from.split(/ moves (?=[^"]*$)/);
    await this.#open(found.game, from, moves?.split(' ') ?? []);
    if (found.more) tell('The text holds more than one instance. This is the first.', 'remark');
  }

  async #shuffleTiles() {
    /** @type {State} */
    const { game, position } = await this.#engine.ask('shuffle', { first: setup(this.#origin.game, this.#origin.position, []) });
    await this.#open(game, position, []);
  }

  #save(write = saveAddress) {
    const { puzzle, from, moves } = this.#task();
    const method = settingsOf(this.#method.value);
    write('puzzles', { puzzle, from, moves: moves.join(' '), ...method });
    this.#explainLink.href = addressOf('explain', { subject: puzzle, instance: moves.length ? `${from} moves ${moves.join(' ')}` : from, ...method });
  }

  /**
   * @param {number} step
   * @returns {Promise<Frame>}
   */
  #frameAt(step) {
    return this.#engine.ask('frame', { argument: { ...this.#task(step), solved: Math.max(step - this.#played, 0) } });
  }

  /** @param {number} step */
  async #draw(step) {
    return this.#show(step, await this.#frameAt(step));
  }

  /**
   * Draws a step, and returns what to call it.
   * @param {number} step
   * @param {Frame} frame
   */
  #show(step, frame) {
    const advanced = this.#shown?.step === step - 1;
    this.#shown = { step, frame };
    const moves = this.#path.slice(0, step);
    const play = guarded((/** @type {Choice} */ choice) => this.#play(choice));
    const scene = drawScene({ start: this.#origin, frame, moves, advanced, play });
    if (!this.#sceneBox.contains(scene)) refill(this.#sceneBox, scene);
    refill(this.#moves, ...frame.moves.slice(0, offeredMoves).map((move) => html('button', { class: 'button', 'data-key': move, onclick: () => play(move) }, move)));
    const stuck = Boolean(frame.label) && !frame.moves.length;
    const headline = frame.goal ? 'Goal reached' : stuck ? 'No move is left' : step ? `After ${moves.at(-1)}` : 'Start';
    const hint = step ? frame.cost && `cost ${frame.cost}${frame.goal ? '' : ' so far'}` : !frame.goal && frame.moves.length > 0 && 'make a move, or press Solve';
    fill(this.#status, headline, html('small', {}, hint));
    this.#status.dataset.result = frame.goal ? 'p1win' : 'none';
    return `Move ${grouped(step)} of ${grouped(this.#path.length)}`;
  }

  /**
   * Runs searches from the last move by hand, or from an earlier state that is on show.
   * @template T
   * @param {(run: (method: Method, compare: boolean) => Promise<Outcome>) => Promise<T>} searches
   * @returns {Promise<T>}
   */
  async #search(searches) {
    await this.#moving;
    const step = Math.min(this.#stepper.at, this.#played);
    const frame = await this.#frameAt(step);
    if (step < this.#played) this.#standAfter(this.#path.slice(0, step), frame);
    else this.#endAt(frame);
    this.#save();
    this.#setSolving(true);
    try {
      return await this.#stepper.hold(this.element, () => searches(async (method, compare) => {
        this.#runs.say(`Solving by ${titleOf(method.algorithm ?? '')}…`);
        /** @type {Outcome} */
        const outcome = await this.#engine.ask('solve', { argument: { ...this.#task(), ...method, compare } }).finally(() => this.#runs.say(''));
        this.#runs.add(outcome);
        return outcome;
      }));
    } finally {
      this.#setSolving(false);
    }
  }

  /** @param {boolean} solving */
  #setSolving(solving) {
    const focused = [...this.#solveButtons, this.#stop].some((control) => control === document.activeElement);
    this.#stopped = false;
    this.#stop.hidden = !solving;
    for (const control of this.#solveButtons) control.hidden = solving;
    if (focused) (solving ? this.#stop : this.#solveButtons[0]).focus({ preventScroll: true });
  }

  /** @returns {Promise<void>} */
  async #solve() {
    const outcome = await this.#search((run) => run(this.#method.value, false));
    this.#runs.summarise(outcome);
    if (!this.#origin.label) return this.#drawSearch({ algorithm: outcome.algorithm, heuristic: outcome.heuristic });
    this.#path = this.#path.concat(outcome.moves);
    this.#stepper.reset(this.#path.length, Math.min(filmMs / outcome.moves.length, 500));
    await this.#stepper.go(this.#played);
    if (outcome.moves.length && animated()) await this.#stepper.play();
  }

  #compare() {
    return this.#search(async (run) => {
      const method = this.#method.value;
      for (const { name } of this.#shown?.frame.choices.algorithms ?? []) {
        if (!this.#stopped) await run({ ...method, algorithm: name }, true);
      }
    });
  }

  /** @param {Method} method */
  async #drawSearch(method) {
    const question = { subject: this.#origin.game, instance: this.#origin.position, ...method };
    const { svg } = await this.#engine.ask('picture', { argument: { question, dark: isDark() } });
    this.#pictured = method;
    fill(this.#sceneBox, readPicture(svg));
    fill(this.#status, `Result of ${titleOf(method.algorithm ?? '')}`);
  }
}
