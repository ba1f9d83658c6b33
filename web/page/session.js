// The game on the board, the games before it, and all that changes them.
// Each method that asks the engine must end before the next begins.

import { setup } from './engine.js';
import { splitGame } from './names.js';
import { tell } from './notice.js';
import { readPasted } from './paste.js';
import { recordIn, Tree } from './tree.js';

/** @import { Engine, State } from './engine.js' */
/** @import { GameRecord, Ply } from './tree.js' */

export class Session {
  #engine;
  #changed;
  /** Every game that has been on the board, by its id, the latest last. @type {Map<string, Tree>} */
  #trees = new Map();
  /** @type {{tree: Tree, state: State, playedOn: boolean} | undefined} */
  #shown;

  /**
   * @param {Engine} engine
   * @param {(change: 'game' | 'advance' | 'position') => void} changed Is told of another game, a step of one move, or any other position.
   */
  constructor(engine, changed) {
    this.#engine = engine;
    this.#changed = changed;
  }

  get begun() {
    return Boolean(this.#shown);
  }

  get #current() {
    if (!this.#shown) throw new Error('No game is loaded yet.');
    return this.#shown;
  }

  get tree() {
    return this.#current.tree;
  }

  /** The position on the board. */
  get state() {
    return this.#current.state;
  }

  /** The commands that set the engine to search the position on the board. */
  get position() {
    const { tree, state, playedOn } = this.#current;
    // Without its past, a repetition is no draw.
    const { from, moves } = playedOn && state.position ? { from: state.position, moves: [] } : tree.position(tree.at);
    return setup(tree.game, from, moves);
  }

  /**
   * @param {Tree} tree
   * @param {Ply} ply
   * @param {...string} more
   * @returns {Promise<State>}
   */
  #stateOf(tree, ply, ...more) {
    const { from, moves } = tree.position(ply);
    return this.#engine.ask('state', { first: setup(tree.game, from, [...moves, ...more]) });
  }

  /**
   * @param {Tree} tree
   * @param {State} state That of tree.at.
   * @param {boolean} advanced
   */
  #show(tree, state, advanced) {
    const another = tree !== this.#shown?.tree;
    // A draw that could have been claimed does not end a game whose record goes on.
    const playedOn = state.over && state.moves.length > 0 && tree.at.children.length > 0;
    if (playedOn) state = { ...state, over: false, result: 'none', ending: `${state.ending || 'a draw'}, played on` };
    this.#shown = { tree, state, playedOn };
    this.#trees.delete(tree.id);
    this.#trees.set(tree.id, tree);
    this.#changed(another ? 'game' : advanced ? 'advance' : 'position');
  }

  /**
   * Puts a position on the board. If that fails, the old one stays.
   * @param {Ply} ply
   * @param {Tree} tree
   */
  async go(ply, tree = this.tree) {
    const state = await this.#stateOf(tree, ply);
    const advanced = ply.parent === tree.at;
    tree.at = ply;
    ply.retracted = false;
    this.#show(tree, state, advanced);
  }

  /** @param {Tree} tree */
  open(tree) {
    return this.go(tree.at, tree);
  }

  /** @param {string} move In any notation that the game reads. */
  async play(move) {
    const { tree, state } = this;
    if (state.over) throw new Error(`The game is over${state.ending && `: ${state.ending}`}.`);
    const next = await this.#stateOf(tree, tree.at, move).catch((error) => {
      // The engine counts the whole game's moves, of which only the last can be wrong.
      error.message = error.message.replace(/^move \d+: /, '');
      throw error;
    });
    tree.play(next.history[next.history.length - 1]);
    this.#show(tree, next, true);
  }

  /**
   * @param {GameRecord} record
   * @param {string} [id]
   */
  async #checked(record, id) {
    return new Tree(await this.#engine.ask('record', { argument: record }), id);
  }

  /**
   * Returns a game with no moves.
   * @param {string} game
   * @param {string} from
   */
  fresh(game, from = '') {
    return this.#checked({ game, from, result: '' });
  }

  /**
   * Returns the game in pasted text, and tells what was left out.
   * @param {string} text
   */
  async read(text) {
    const { record, more } = await readPasted(this.#engine, this.tree.game, text);
    if (!record) throw new Error('The text holds no game.');
    const remarks = [record.remark && `${record.remark}.`, more && 'The text holds more than one position or game. This is the first.'];
    if (remarks.some(Boolean)) tell(remarks.filter(Boolean).join(' '), 'remark');
    return new Tree(record);
  }

  /**
   * Returns the latest game of a kind, in any variant, or else a fresh one.
   * @param {string} base
   */
  async latestOfKind(base) {
    return [...this.#trees.values()].findLast(({ game }) => splitGame(game).base === base) ?? this.fresh(base);
  }

  /**
   * The same, for one variant however it is spelled.
   * @param {string} name
   */
  async latestOfVariant(name) {
    const fresh = await this.fresh(name);
    return [...this.#trees.values()].findLast(({ game }) => game === fresh.game) ?? fresh;
  }

  /**
   * Returns the game of a history entry. One that has grown since is whole.
   * @param {URLSearchParams} settings
   * @param {{id?: string, record?: GameRecord} | null} saved
   */
  async restore(settings, saved) {
    const known = this.#trees.get(saved?.id ?? '');
    if (known) return known;
    const tree = await this.#checked(saved?.record ?? recordIn(settings), saved?.id);
    tree.seek(settings.get('ply'));
    return tree;
  }
}
