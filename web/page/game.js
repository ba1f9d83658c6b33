// The Play and Analyse screens, which share one game.

import { addressOf, saveAddress } from './address.js';
import { Analysis } from './analysis.js';
import { drawBoard, sideName, sideToken } from './boards/index.js';
import { button, card, field, form, iconButton, offer, pick, row, select, submit, textArea, textBox } from './controls.js';
import { animated, fill, html, range, refill } from './dom.js';
import { option, setup, Superseded } from './engine.js';
import { MoveList } from './movelist.js';
import { choicesOf, splitGame } from './names.js';
import { guarded, report, tell } from './notice.js';

/** @import { Engine, Imported, Move, State, Subject } from './engine.js' */

const human = 'you';
const maxSkill = 20;
const hashMB = 64;
/** The least time between an engine's move and the one before, so that the eye can follow. */
const paceMs = 450;

/** @returns {[string, string][]} */
function playerChoices() {
  const remarks = new Map([[0, ' (easy)'], [maxSkill, ' (best)']]);
  return [[human, 'You'], ...range(maxSkill + 1).map((n) => /** @type {[string, string]} */ ([`${n}`, `Engine ${n}${remarks.get(n) ?? ''}`]))];
}

export class GameScreen {
  #engine;
  #games;
  #analysing = false;
  /** Set while the user has told the engine not to move. */
  #paused = false;
  #flipped = false;
  /** The position text that the game began from, or "" for the start. */
  #from = '';
  /** The whole game, of which state.history is the part on the board. @type {Move[]} */
  #line = [];
  /** @type {State | undefined} */
  #state;
  /** @type {import('./boards/index.js').Board | undefined} */
  #board;

  #game = select('game', () => this.#load(this.#game.value, '', []));
  #variant = textBox('variant', { onchange: guarded(() => this.#changeVariant()) });
  #variantField = field('Variant', this.#variant);
  #about = html('p', { class: 'quiet' });
  #players = [0, 1].map((side) => select(`p${side + 1}`, () => this.#changePlayers(), playerChoices()));
  #playerLabels = [html('span', { class: 'side' }), html('span', { class: 'side' })];
  #time = select('time', () => this.#seek(this.#ply), [['100', '0.1 s'], ['500', '0.5 s'], ['1000', '1 s'], ['3000', '3 s'], ['10000', '10 s']]);
  #status = html('h1', { class: 'status', role: 'status' });
  #boardBox = html('div', { class: 'board-box' });
  #moveList = new MoveList((ply) => this.#seek(ply));
  #typed = textBox('move', { 'aria-label': 'Type a move' });
  #positionText = html('code', { class: 'position' });
  #pasted = textArea('paste', 'A position or a game');
  #undo = button('Undo', () => this.#takeBack(), { icon: 'undo' });
  #hint = button('Hint', () => this.#giveHint(), { icon: 'hint' });
  #pause = button('Pause', () => this.#togglePause());
  #flip = iconButton('flip', 'Turn the board round', () => this.#turnRound());
  #explainLink = html('a', {}, 'Explain a search from here');
  #analysis;
  #playersCard = card('Players',
    row(...this.#players.map((player, side) => field(this.#playerLabels[side], player))),
    field('Engine’s time for a move', this.#time));

  /**
   * @param {Engine} engine
   * @param {Subject[]} games
   */
  constructor(engine, games) {
    this.#engine = engine;
    this.#games = games;
    this.#analysis = new Analysis(engine, (move) => this.#play(move), () => this.#seek(this.#ply));
    offer(this.#game, choicesOf(games.map(({ name }) => name)));
    this.#players[1].value = '10';
    this.#time.value = '500';
    this.#pasted.placeholder = 'Paste a position, moves or PGN';
    this.element = html('div', { class: 'screen' },
      html('section', { class: 'stage' },
        this.#status,
        html('div', { class: 'table-top' }, this.#analysis.bar, this.#boardBox),
        html('div', { class: 'toolbar' },
          button('New game', () => this.#load(this.#current.game, '', []), { primary: true }), this.#undo, this.#hint, this.#pause, this.#flip)),
      html('aside', {},
        this.#analysis.element,
        card('Game', row(field('Name', this.#game), this.#variantField), this.#about),
        this.#playersCard,
        card('Moves', this.#moveList.element, form(() => this.#playTyped(), row(this.#typed, submit('Move')))),
        card('Position', this.#positionText, form(() => this.#import(), this.#pasted, row(submit('Load'), this.#explainLink)))));
  }

  get #current() {
    if (!this.#state) throw new Error('No game is loaded yet.');
    return this.#state;
  }

  get #ply() {
    return this.#state?.history.length ?? 0;
  }

  /** The commands that set the engine to the position on the board. */
  get #position() {
    return [option('Hash', hashMB), ...setup(this.#current.game, this.#from, this.#movesTo(this.#ply))];
  }

  /** @param {number} ply */
  #movesTo(ply) {
    return this.#line.slice(0, ply).map(({ move }) => move);
  }

  /** @param {number} side */
  #isHuman(side) {
    return this.#analysing || this.#players[side].value === human;
  }

  get #engineToMove() {
    const { over, turn } = this.#current;
    return !over && !this.#isHuman(turn) && !this.#paused && this.#ply === this.#line.length;
  }

  /**
   * @param {string} name
   * @param {URLSearchParams} settings
   */
  async enter(name, settings) {
    this.#analysing = name === 'analyse';
    const game = settings.get('game');
    if (game) {
      for (const control of [...this.#players, this.#time]) pick(control, settings.get(control.name));
      this.#faceTheHuman();
      const moves = settings.get('moves')?.split(' ') ?? [];
      await this.#load(game, settings.get('from') ?? '', moves, Number(settings.get('ply') ?? moves.length));
    } else if (this.#state) {
      await this.#seek(this.#ply);
    } else {
      await this.#load(this.#game.value, '', []);
    }
  }

  /** @param {number} step */
  step(step) {
    return this.#seek(this.#ply + step);
  }

  /**
   * Puts a game on the board, as it stood after ply moves. If the engine refuses it, the old one stays.
   * @param {string} game
   * @param {string} from
   * @param {string[]} moves
   */
  async #load(game, from, moves, ply = moves.length) {
    try {
      /** @type {State} */
      const end = await this.#engine.ask('state', { first: setup(game, from, moves) });
      /** @type {State} */
      const state = ply < moves.length ? await this.#engine.ask('state', { first: setup(game, from, moves.slice(0, Math.max(ply, 0))) }) : end;
      const advanced = state.game === this.#state?.game && state.history.length === this.#ply + 1;
      [this.#from, this.#line, this.#state] = [from, end.history, state];
      this.#show(advanced);
    } catch (error) {
      if (this.#state && !(error instanceof Superseded)) this.#show(false);
      throw error;
    }
  }

  /** @param {number} ply */
  #seek(ply) {
    return this.#load(this.#current.game, this.#from, this.#movesTo(Infinity), ply);
  }

  /** @param {string} move */
  #play(move) {
    // Following the recorded game keeps the rest of it.
    if (this.#analysing && this.#line[this.#ply]?.move === move) return this.step(1);
    return this.#load(this.#current.game, this.#from, [...this.#movesTo(this.#ply), move]);
  }

  async #playTyped() {
    if (!this.#typed.value.trim()) return;
    await this.#play(this.#typed.value.trim());
    this.#typed.value = '';
  }

  #takeBack() {
    const lastOwn = this.#line.slice(0, this.#ply).findLastIndex(({ turn }) => this.#isHuman(turn));
    this.#paused = lastOwn < 0;
    return this.#load(this.#current.game, this.#from, this.#movesTo(lastOwn < 0 ? this.#ply - 1 : lastOwn));
  }

  #togglePause() {
    this.#paused = this.#engineToMove;
    return this.#seek(Infinity);
  }

  #turnRound() {
    this.#flipped = !this.#flipped;
    return this.#seek(this.#ply);
  }

  #faceTheHuman() {
    this.#flipped = this.#players[0].value !== human && this.#players[1].value === human;
    this.#paused = false;
  }

  #changePlayers() {
    this.#faceTheHuman();
    return this.#seek(this.#ply);
  }

  #changeVariant() {
    const variant = this.#variant.value.trim().replace(/×/g, 'x');
    return this.#load(variant ? `${this.#game.value}:${variant}` : this.#game.value, '', []);
  }

  async #import() {
    /** @type {Imported} */
    const found = await this.#engine.ask('import', { argument: { game: this.#current.game, text: this.#pasted.value } }).catch((error) => {
      if (!(error instanceof Superseded)) this.#proceed().catch(report);
      throw error;
    });
    await this.#load(found.game, found.from, found.moves);
    if (found.more) tell('The text holds more than one position or game. This is the first.', 'remark');
  }

  /** @param {string | number} skill */
  #bestMove(skill) {
    // Seed 0 draws a fresh seed, so that a weak engine does not repeat its games.
    const settings = [option('MultiPV', 1), option('Skill Level', skill), option('Seed', 0)];
    return this.#engine.search([...this.#position, ...settings, `go movetime ${this.#time.value}`]);
  }

  async #giveHint() {
    this.#showStatus('looking for a hint…');
    const name = await this.#bestMove(maxSkill);
    this.#board?.mark(new Map(), this.#current.moves.find((move) => move.name === name)?.move ?? name);
    this.#showStatus(`try ${name}`);
  }

  /** Starts whatever the engine should now be doing. */
  async #proceed() {
    if (this.#analysing) {
      await this.#analysis.run(this.#current, this.#position, (values, best) => this.#board?.mark(values, best));
    } else if (this.#engineToMove) {
      const began = performance.now();
      const move = await this.#bestMove(this.#players[this.#current.turn].value);
      if (animated()) await this.#engine.rest(began + paceMs - performance.now());
      await this.#play(move);
    }
  }

  /** @param {boolean} advanced Whether one move led here from what was shown before. */
  #show(advanced) {
    const state = this.#current;
    const playable = !state.over && this.#isHuman(state.turn);
    this.#paused &&= !playable;
    this.#board = drawBoard(state, { playable, advanced, flipped: this.#flipped, play: guarded((move) => this.#play(move)) });
    refill(this.#boardBox, this.#board.element);
    this.#moveList.show(this.#line, state);
    this.#showStatus(this.#engineToMove ? 'thinking…' : '');
    this.#showControls(state, playable);
    saveAddress(this.#analysing ? 'analyse' : 'play', {
      game: state.game, from: this.#from, moves: this.#movesTo(Infinity).join(' '), ply: this.#ply < this.#line.length ? this.#ply : '',
      p1: this.#players[0].value, p2: this.#players[1].value, time: this.#time.value,
    });
    this.#proceed().catch(report);
  }

  /** @param {string} remark */
  #showStatus(remark) {
    const { game, turn, result, ending } = this.#current;
    const side = result === 'none' ? turn : result === 'p1win' ? 0 : 1;
    const headline = result === 'draw' ? 'Draw' : `${sideName(game, side)} ${result === 'none' ? 'to move' : 'wins'}`;
    fill(this.#status, result !== 'draw' && sideToken(game, side), headline, html('small', {}, ending || remark));
    this.#status.dataset.result = result;
  }

  /**
   * @param {State} state
   * @param {boolean} playable
   */
  #showControls(state, playable) {
    const { base, variant } = splitGame(state.game);
    const subject = this.#games.find(({ name }) => name === base);
    this.element.dataset.game = base;
    this.element.classList.toggle('analysing', this.#analysing);
    this.#game.value = base;
    this.#variant.value = variant;
    this.#variant.placeholder = subject?.syntax ?? '';
    this.#variantField.hidden = !subject?.syntax;
    this.#about.textContent = state.about;
    this.#playerLabels.forEach((label, side) => fill(label, sideToken(state.game, side), sideName(state.game, side)));
    this.#playersCard.hidden = this.#hint.hidden = this.#analysing;
    this.#analysis.element.hidden = this.#analysis.bar.hidden = !this.#analysing;
    this.#undo.disabled = this.#ply === 0;
    this.#hint.disabled = !playable;
    this.#pause.hidden = state.over || playable || (this.#engineToMove && this.#isHuman(1 - state.turn));
    this.#pause.textContent = this.#engineToMove ? 'Pause' : 'Resume';
    this.#flip.hidden = !this.#board?.flips;
    this.#typed.placeholder = playable ? `Type a move, such as ${state.moves[0].name}` : '';
    this.#positionText.textContent = state.position;
    this.#explainLink.href = addressOf('explain', { subject: state.game, instance: state.position });
  }
}
