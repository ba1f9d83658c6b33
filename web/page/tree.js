// A game with all its variations. Moves are only ever added.

/**
 * A line of play, nested as in PGN.
 * @typedef {{comments?: string[], moves?: RecordedMove[]}} Variation
 */

/**
 * @typedef {object} RecordedMove
 * @property {string} move In the game's own notation.
 * @property {string} [name] As a game record writes it.
 * @property {0 | 1} [turn]
 * @property {string} [restart] The position after a null move, which the protocol cannot play.
 * @property {number[]} [nags] PGN's annotation glyphs.
 * @property {string[]} [comments]
 * @property {Variation[]} [variations] Each starts with an alternative to this move.
 */

/**
 * What "record" and "import" answer, and "record", "pgn" and "review" take.
 * @typedef {Variation & {game: string, from: string, result: string, firstNumber?: number, tags?: object[], remark?: string}} GameRecord
 */

/** A position, and the move that led to it. */
export class Ply {
  /** The first continues the line, and the others are variations. @type {Ply[]} */
  children = [];
  /** The comments that open the line which starts here. @type {string[] | undefined} */
  preface;
  /** Set if the move was taken back, so that the next one tried replaces it in its line. */
  retracted = false;
  /** @type {import('./review.js').Verdict | undefined} */
  verdict;

  /**
   * @param {Ply | undefined} parent
   * @param {RecordedMove} played
   * @param {number} firstNumber
   */
  constructor(parent, { move, name = move, turn = 0, restart = '', nags, comments }, firstNumber) {
    this.parent = parent;
    this.move = move;
    this.name = name;
    /** @type {0 | 1} */
    this.turn = turn;
    this.restart = restart;
    this.nags = nags;
    this.comments = comments;
    /** @type {number} */
    this.number = parent?.parent ? parent.number + Number(turn <= parent.turn) : firstNumber;
  }

  /** The moves that lead here. */
  get path() {
    const path = [];
    for (let /** @type {Ply} */ ply = this; ply.parent; ply = ply.parent) path.push(ply);
    return path.reverse();
  }

  /** The last position of the line that this is in. */
  get end() {
    /** @type {Ply} */
    let ply = this;
    while (ply.children.length) [ply] = ply.children;
    return ply;
  }

  /** The move with which this line leaves the main line, if it does. */
  get fork() {
    return this.path.find((ply) => ply.parent?.children[0] !== ply);
  }

  /** The move with its number: "4. Nf3" or "4… Nf6". */
  get label() {
    return `${this.number}${this.turn ? '…' : '.'} ${this.name}`;
  }

  /** Makes the line that leads here the main line. */
  promote() {
    for (const ply of this.path) ply.#comeFirst();
  }

  #comeFirst() {
    if (this.parent) this.parent.children = [this, ...this.parent.children.filter((other) => other !== this)];
  }

  /**
   * Returns the child that a move leads to, which is added if it is new.
   * @param {RecordedMove} played
   * @param {number} firstNumber
   */
  follow(played, firstNumber) {
    const replaces = this.children[0]?.retracted;
    const known = this.children.find(({ move }) => move === played.move);
    const child = known ?? new Ply(this, played, firstNumber);
    if (!known) this.children.push(child);
    if (replaces) child.#comeFirst();
    child.retracted = false;
    return child;
  }
}

export class Tree {
  #tags;
  #firstNumber;
  /** The result that the record gives, and the position that it is for. */
  #result;
  #resultAt;
  root;
  /** The position that is on the board. */
  at;

  /**
   * @param {GameRecord} record
   * @param {string} id Tells this game from others in the browser's history.
   */
  constructor(record, id = Math.random().toString(36).slice(2)) {
    this.id = id;
    this.game = record.game;
    this.from = record.from;
    this.#tags = record.tags;
    this.#firstNumber = record.firstNumber ?? 1;
    this.root = new Ply(undefined, { move: '', comments: record.comments }, this.#firstNumber);
    this.#graft(this.root, { moves: record.moves });
    this.at = this.root.end;
    this.#result = record.result;
    this.#resultAt = this.at;
  }

  /**
   * @param {Ply} parent
   * @param {Variation} line
   */
  #graft(parent, { comments, moves = [] }) {
    moves.forEach((played, i) => {
      const ply = new Ply(parent, played, this.#firstNumber);
      ply.preface = i === 0 ? comments : undefined;
      parent.children.push(ply);
      for (const other of played.variations ?? []) this.#graft(parent, other);
      parent = ply;
    });
  }

  /** The record's result, while the game that it ended is the main line. */
  get result() {
    return this.#resultAt === this.root.end ? this.#result : '';
  }

  /** Whether the board shows the last position of a game that the record calls finished. */
  get atResult() {
    return Boolean(this.result) && this.at === this.#resultAt;
  }

  /**
   * Returns the number of the next move.
   * @param {0 | 1} turn
   */
  nextNumber(turn, ply = this.at) {
    return new Ply(ply, { move: '', turn }, this.#firstNumber).number;
  }

  /**
   * Makes a move on the board: a step if the tree has it, or else a new branch.
   * @param {RecordedMove} played
   */
  play(played) {
    // A finished game stays as it ended. As in PGN, play goes on in a variation that repeats its last move.
    if (this.atResult && this.at.parent) {
      const { parent, move, name, turn, restart } = this.at;
      const twin = parent.children.find((other) => other !== this.at && other.move === move);
      this.at = twin ?? new Ply(parent, { move, name, turn, restart }, this.#firstNumber);
      if (!twin) parent.children.push(this.at);
    }
    this.at = this.at.follow(played, this.#firstNumber);
  }

  /**
   * Returns a position as the protocol takes it.
   * @param {Ply} ply
   */
  position(ply) {
    const { path } = ply;
    const restarted = path.findLastIndex(({ restart }) => restart);
    return { from: path[restarted]?.restart ?? this.from, moves: path.slice(restarted + 1).map(({ move }) => move) };
  }

  /**
   * @param {(ply: Ply) => number[] | undefined} nagsOf
   * @returns {GameRecord}
   */
  record(nagsOf = ({ nags }) => nags) {
    /** @type {(first: Ply | undefined) => RecordedMove[]} */
    const lineFrom = (first) => {
      const moves = [];
      for (let ply = first; ply; [ply] = ply.children) {
        const variations = alternatives(ply).map((other) => ({ comments: other.preface, moves: lineFrom(other) }));
        moves.push({ move: ply.move, nags: nagsOf(ply), comments: ply.comments, variations: variations.length ? variations : undefined });
      }
      return moves;
    };
    const [first] = this.root.children;
    const comments = [...(this.root.comments ?? []), ...(first?.preface ?? [])];
    return { game: this.game, from: this.from, result: this.result, tags: this.#tags, comments, moves: lineFrom(first) };
  }

  /** What the history entry keeps: the address has no room for tags and comments. */
  saved() {
    return { id: this.id, record: this.record() };
  }

  /** Returns the moves in the order of PGN, with "(" and ")" around each variation. */
  #written() {
    /** @type {(Ply | '(' | ')')[]} */
    const written = [];
    /** @param {Ply | undefined} first */
    const write = (first) => {
      for (let ply = first; ply; [ply] = ply.children) {
        written.push(ply);
        for (const other of alternatives(ply)) {
          written.push('(');
          write(other);
          written.push(')');
        }
      }
    };
    write(this.root.children[0]);
    return written;
  }

  /** The settings that restore the tree. Their ply counts the moves as they are written, variations included. */
  address() {
    const written = this.#written();
    const ply = this.at === this.root.end ? '' : written.filter((word) => word instanceof Ply).indexOf(this.at) + 1;
    const moves = written.map((word) => (word instanceof Ply ? word.move : word)).join(' ');
    return { game: this.game, from: this.from, moves, result: this.result, ply };
  }

  /** @param {string | null} ply As the address has it. */
  seek(ply) {
    const plies = [this.root, ...this.#written().filter((word) => word instanceof Ply)];
    this.at = (ply && plies[Math.max(Number(ply), 0)]) || this.root.end;
  }
}

/**
 * Returns the moves that could be played in place of one that continues its line.
 * @param {Ply} ply
 */
export const alternatives = (ply) => (ply.parent?.children[0] === ply ? ply.parent.children.slice(1) : []);

/**
 * Reads the game in an address. The engine has yet to check it.
 * @param {URLSearchParams} settings
 * @returns {GameRecord}
 */
export function recordIn(settings) {
  /** The main line, and each variation that is still open. @type {RecordedMove[][]} */
  const open = [[]];
  for (const word of settings.get('moves')?.match(/\S+/g) ?? []) {
    const line = open[open.length - 1];
    if (word === '(' && line.length) {
      open.push([]);
      (line[line.length - 1].variations ??= []).push({ moves: open.at(-1) });
    } else if (word === ')' && open.length > 1) {
      open.pop();
    } else {
      line.push({ move: word });
    }
  }
  return { game: settings.get('game') ?? '', from: settings.get('from') ?? '', result: settings.get('result') ?? '', moves: open[0] };
}
