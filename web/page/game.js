// The Play and Analyse screens, which share one game.

import { goTo, pushAddress, saveAddress } from './address.js';
import { Analysis } from './analysis.js';
import { drawBoard } from './boards/index.js';
import { GameChooser } from './chooser.js';
import { button, iconButton } from './controls.js';
import { animated, arrange, html, refill } from './dom.js';
import { option, Superseded } from './engine.js';
import { showExport } from './export.js';
import { Heading } from './heading.js';
import { MovesCard } from './movescard.js';
import { guarded, report } from './notice.js';
import { maxSkill, Players } from './players.js';
import { PositionCard } from './positioncard.js';
import { Queue } from './queue.js';
import { nagsOf, Review } from './review.js';
import { Session } from './session.js';

/** @import { Engine, Program, Subject } from './engine.js' */
/** @import { Ply, Tree } from './tree.js' */

const hashMB = 64;
/** The least time between an engine's move and the one before, so that the eye can follow. */
const paceMs = 450;

export class GameScreen {
  #engine;
  #program;
  #session;
  /** What the user does waits its turn here. The engine thinks only while nothing waits. */
  #queue = new Queue(() => this.#proceed().catch(report));
  #analysing = false;
  /** Set while the user has told the engine not to move. */
  #paused = false;
  /** The position in which the engine owes a move, though the tree may go on from there. @type {Ply | undefined} */
  #prompted;
  #hintWanted = false;
  #searching = false;
  #flipped = false;
  /** Set while a history entry is being restored, which must not make another. */
  #entering = false;
  /** @type {import('./boards/index.js').Board | undefined} */
  #board;
  /** What the board points out. @type {Parameters<import('./boards/index.js').Board['mark']>} */
  #marks = [new Map(), ''];

  #heading = new Heading();
  #boardBox = html('div', { class: 'board-box' });
  #backward = [iconButton('first', 'First position', () => this.#seek(({ root }) => root)), iconButton('back', 'Move before', () => this.step(-1))];
  #forward = [iconButton('next', 'Next move', () => this.step(1)), iconButton('last', 'Last position', () => this.#seek(({ at }) => at.end))];
  #flip = iconButton('flip', 'Turn the board round', () => this.#turnRound());
  #undo = button('Undo', () => this.#act(() => this.#takeBack()), { icon: 'undo' });
  #hint = button('Hint', () => this.#act(() => (this.#hintWanted = this.#playable)), { icon: 'hint' });
  #pause = button('Pause', () => this.#act(() => this.#togglePause()));
  #startReview = button('Review', () => this.#runReview());
  #moves = new MovesCard({
    seek: (choose) => this.#seek(choose),
    play: (move) => this.#act(() => this.#playTyped(move)),
    promote: () => this.#act(() => this.#promote()),
    exportGame: () => this.#act(() => this.#export()),
  });
  #position = new PositionCard((text) => this.#open(() => this.#session.read(text)), () => this.#open(() => this.#session.fresh(this.#tree.game)));
  #players = new Players(() => this.#act(() => this.#changePlayers()), () => this.#act(() => this.#refresh()));
  #review = new Review((ply) => this.#seek(() => ply), (ply, move) => this.#act(() => this.#session.go(ply).then(() => this.#play(move))));
  #cards = html('aside');
  #chooser;
  #analysis;

  /**
   * @param {Engine} engine
   * @param {Subject[]} games
   * @param {Program} program
   */
  constructor(engine, games, program) {
    this.#engine = engine;
    this.#program = program;
    this.#session = new Session(engine, (change) => this.#show(change));
    this.#chooser = new GameChooser(games, program.options,
      (base) => this.#open(() => this.#session.latestOfKind(base)), (name) => this.#open(() => this.#session.latestOfVariant(name)));
    this.#analysis = new Analysis(engine, (move) => this.#act(() => this.#play(move)), () => this.#act(() => {}));
    this.element = html('div', { class: 'screen game' },
      html('section', { class: 'stage' },
        html('div', { class: 'heading' }, this.#heading.element, this.#analysis.verdict),
        html('div', { class: 'table-top' }, this.#analysis.bar, this.#boardBox),
        html('div', { class: 'toolbars' },
          html('div', { class: 'toolbar steps' }, ...this.#backward, ...this.#forward, this.#flip),
          html('div', { class: 'toolbar' },
            button('New game', () => this.#newGame(), { primary: true }), this.#undo, this.#hint, this.#pause, this.#startReview))),
      this.#cards);
  }

  get #tree() {
    return this.#session.tree;
  }

  /** @param {number} side */
  #isHuman(side) {
    return this.#analysing || this.#players.isHuman(side);
  }

  get #playable() {
    const { over, turn } = this.#session.state;
    return !over && this.#isHuman(turn);
  }

  /** Looking through a game, or at a finished one, adds no move to it. */
  get #engineToMove() {
    const { at, atResult } = this.#tree;
    return !this.#session.state.over && !this.#playable && !this.#paused && (at === this.#prompted || (!at.children.length && !atResult));
  }

  /**
   * @param {string} name
   * @param {URLSearchParams} settings
   */
  enter(name, settings) {
    const saved = history.state;
    return this.#act(async () => {
      const session = this.#session;
      const named = settings.get('game');
      const tree = named ? await session.restore(settings, saved) : session.begun ? session.tree : await session.fresh(this.#program.game);
      [this.#analysing, this.#prompted, this.#entering] = [name === 'analyse', undefined, true];
      if (named) {
        this.#players.restore(settings);
        this.#flipped = settings.has('flip') ? settings.get('flip') === '1' : this.#players.own === 1;
        this.#paused = settings.get('paused') === '1';
      }
      await session.open(tree).finally(() => (this.#entering = false));
    });
  }

  /** @param {number} step */
  step(step) {
    return this.#seek(({ at }) => (step > 0 ? at.children[0] : at.parent));
  }

  /**
   * @param {() => unknown} action Is dropped if the user has left the screen before its turn.
   * @returns {Promise<void>}
   */
  #act(action) {
    return this.#queue.add(() => this.element.isConnected && action());
  }

  /** @param {(tree: Tree) => Ply | undefined} choose */
  #seek(choose) {
    return this.#act(() => {
      const ply = choose(this.#tree);
      if (!ply || ply === this.#tree.at) return undefined;
      this.#prompted = undefined;
      return this.#session.go(ply);
    });
  }

  #refresh() {
    return this.#session.go(this.#tree.at);
  }

  /** @param {() => Promise<Tree>} find */
  #open(find) {
    return this.#act(async () => this.#session.open(await find()));
  }

  /** Heaps are how a game is set up, while any other position is part of a game. */
  #newGame() {
    return this.#open(() => this.#session.fresh(this.#tree.game, this.#session.state.heaps ? this.#tree.from : ''));
  }

  async #export() {
    showExport(this.#tree.game, await this.#engine.ask('pgn', { argument: this.#tree.record(nagsOf) }));
  }

  /** @param {string} move */
  async #play(move) {
    await this.#session.play(move);
    this.#prompted = this.#tree.atResult ? undefined : this.#tree.at;
    this.#showControls();
  }

  /** @param {string} move */
  #playTyped(move) {
    if (!this.#playable && !this.#session.state.over) throw new Error('It is the engine’s move. To make it yourself, go to Analyse.');
    return this.#play(move);
  }

  /** Goes back to before the user's last move. What is taken back stays in the tree. */
  async #takeBack() {
    const { at, result } = this.#tree;
    const lastOwn = at.path.findLastIndex(({ turn }) => this.#isHuman(turn));
    const undone = at.path.slice(lastOwn);
    if (!undone[0]?.parent) return;
    const inPlay = !this.#analysing && !result && (at.children[0]?.retracted ?? true);
    for (const ply of undone) ply.retracted = inPlay;
    [this.#paused, this.#prompted] = [lastOwn < 0, undefined];
    await this.#session.go(undone[0].parent);
  }

  #promote() {
    this.#tree.at.promote();
    return this.#refresh();
  }

  #togglePause() {
    this.#paused = this.#engineToMove;
    this.#prompted = this.#paused ? this.#tree.at : this.#prompted ?? this.#tree.at.end;
    return this.#session.go(this.#prompted);
  }

  #changePlayers() {
    [this.#flipped, this.#paused] = [this.#players.own === 1, false];
    return this.#refresh();
  }

  #turnRound() {
    this.#flipped = !this.#flipped;
    this.#drawBoard(false);
    this.#save(saveAddress);
  }

  #runReview() {
    const tree = this.#tree;
    if (!tree.root.children.length) return undefined;
    if (!this.#analysing) this.#save(goTo, 'analyse');
    return this.#review.run(tree, () => this.#showRecord());
  }

  /** Starts whatever the engine should now be doing, unless it is at it. */
  async #proceed() {
    const hintWanted = this.#hintWanted;
    this.#hintWanted = false;
    if (this.#searching || !this.#session.begun || !this.element.isConnected) return;
    const { state, tree, position } = this.#session;
    const { at } = tree;
    const commands = [option('Hash', Math.min(hashMB, this.#program.maxHash)), ...position];
    if (this.#analysing) {
      await this.#search('', this.#analysis.run(state, commands, tree.nextNumber(state.turn), (...marks) => this.#mark(marks)));
    } else if (this.#engineToMove) {
      // With reduced motion, only a game that is watched needs a pace.
      const due = performance.now() + (animated() || this.#players.own < 0 ? paceMs : 0);
      const found = this.#bestMove(commands, this.#players.skill(state.turn));
      const move = await this.#search('thinking…', found.then((name) => this.#engine.rest(due - performance.now()).then(() => name)));
      await this.#act(() => this.#tree.at === at && this.#engineToMove && this.#play(move));
    } else if (hintWanted && this.#playable) {
      const name = await this.#search('looking for a hint…', this.#bestMove(commands, maxSkill));
      this.#mark([new Map(), state.moves.find((move) => move.name === name)?.move ?? name]);
      this.#heading.remark(`try ${name}`);
    }
  }

  /**
   * Shows a remark for as long as a search runs, however it ends.
   * @template T
   * @param {string} remark
   * @param {Promise<T>} search
   */
  async #search(remark, search) {
    this.#searching = true;
    this.#heading.remark(remark);
    try {
      return await search;
    } catch (error) {
      if (this.#analysing && !(error instanceof Superseded && this.#queue.busy)) this.#analysis.interrupt();
      throw error;
    } finally {
      this.#searching = false;
      this.#heading.remark('');
    }
  }

  /**
   * @param {string[]} position
   * @param {number} skill
   */
  #bestMove(position, skill) {
    // Seed 0 draws a fresh seed, so that a weak engine does not repeat its games.
    const settings = [option('MultiPV', 1), option('Skill Level', skill), option('Seed', 0)];
    return this.#engine.search([...position, ...settings, `go movetime ${this.#players.moveTime}`]);
  }

  /** @param {Parameters<import('./boards/index.js').Board['mark']>} marks */
  #mark(marks) {
    this.#marks = marks;
    this.#board?.mark(...marks);
  }

  /** @param {boolean} advanced Whether one move led here from what was shown before. */
  #drawBoard(advanced) {
    const play = guarded((/** @type {string} */ move) => this.#act(() => this.#playable && this.#play(move)));
    this.#board = drawBoard(this.#session.state, { playable: this.#playable, advanced, flipped: this.#flipped, play });
    refill(this.#boardBox, this.#board.element);
    if (this.#marks[1]) this.#board.mark(...this.#marks);
  }

  /** @param {'game' | 'advance' | 'position'} change */
  #show(change) {
    const { state, tree } = this.#session;
    const begins = change === 'game' && !this.#entering;
    this.#paused &&= !begins && !this.#players.isHuman(state.turn);
    this.#marks = [new Map(), ''];
    this.element.classList.toggle('analysing', this.#analysing);
    this.#drawBoard(change === 'advance');
    this.#heading.show(state, this.#analysing ? undefined : this.#players, tree.atResult ? tree.result : '');
    if (this.#analysing) this.#analysis.reset(state);
    this.#chooser.show(state);
    this.#players.show(state);
    this.#showControls();
    this.#position.show(tree, state);
    this.#showRecord();
    this.#save(begins ? pushAddress : saveAddress);
  }

  #showRecord() {
    const { state, tree } = this.#session;
    this.#review.show(tree, state);
    this.#moves.show(tree, this.#playable ? state.moves[0].name : '');
  }

  #showControls() {
    const { state, tree } = this.#session;
    const { at } = tree;
    const waits = !state.over && !this.#playable;
    const cards = this.#analysing ? [this.#review, this.#moves, this.#analysis, this.#chooser] : [this.#chooser, this.#players, this.#moves];
    arrange(this.#cards, [...cards, this.#position].map(({ element }) => element));
    this.#analysis.bar.hidden = this.#analysis.verdict.hidden = !this.#analysing;
    // A button that is truly disabled loses the focus.
    for (const control of [...this.#backward, this.#undo]) control.ariaDisabled = `${!at.parent}`;
    for (const control of this.#forward) control.ariaDisabled = `${!at.children.length}`;
    this.#startReview.ariaDisabled = `${!tree.root.children.length}`;
    this.#hint.ariaDisabled = `${!this.#playable}`;
    this.#pause.hidden = !waits || (this.#engineToMove && this.#players.own >= 0);
    this.#hint.hidden = this.#analysing || !this.#pause.hidden;
    const pauseLabel = this.#engineToMove ? 'Pause' : tree.atResult ? 'Play on' : 'Resume';
    if (this.#pause.textContent !== pauseLabel) this.#pause.textContent = pauseLabel;
    this.#flip.hidden = !this.#board?.flips;
  }

  /** @param {(screen: string, settings: import('./address.js').Settings, extras: unknown) => void} write */
  #save(write, screen = this.#analysing ? 'analyse' : 'play') {
    const flip = this.#flipped === (this.#players.own === 1) ? '' : Number(this.#flipped);
    const settings = { ...this.#tree.address(), ...this.#players.address(), flip, paused: this.#paused ? 1 : '' };
    if (this.element.isConnected) write(screen, settings, this.#tree.saved());
  }
}
