// The page's side of the text protocol. All that it knows of any game comes through here.

/**
 * @typedef {object} Move
 * @property {string} move In the game's own notation.
 * @property {string} name As a game record writes it.
 * @property {0 | 1} turn
 */

/**
 * The answer to "state". Games fill in turn to history, and puzzles the rest.
 * @typedef {object} State
 * @property {string} game
 * @property {string} about
 * @property {string} position
 * @property {string} diagram
 * @property {boolean} over
 * @property {'p1win' | 'p2win' | 'draw' | 'none'} result
 * @property {Move[]} moves
 * @property {number} moreMoves
 * @property {0 | 1} turn
 * @property {string} ending
 * @property {string[]} winningCells
 * @property {string} start
 * @property {Move[]} history
 * @property {[string, string]} sides
 * @property {import('./boards/grid.js').Grid | null} board
 * @property {import('./boards/heaps.js').Heaps | null} heaps
 * @property {string} label
 * @property {boolean} shuffles
 * @property {string[]} algorithms
 * @property {string[]} heuristics
 */

/**
 * An entry in the answer to "catalog".
 * @typedef {{name: string, kind: 'game' | 'puzzle' | 'tree', syntax: string, algorithms: string[], heuristics: string[]}} Subject
 */

/**
 * The answer to "import".
 * @typedef {{game: string, from: string, moves: string[], more: boolean, record?: import('./tree.js').GameRecord}} Imported
 */

/**
 * The answer to "program", with the default game and the options of each.
 * @typedef {{name: string, game: string, maxHash: number, options: Record<string, GameOption[]>}} Program
 * @typedef {{name: string, about: string, default: boolean | number | string, min: number, max: number, choices?: string[]}} GameOption
 */

/**
 * @typedef {object} Request
 * @property {string} lastLine What the last line of its answer begins with.
 * @property {(line: string) => void} listen
 * @property {(line: string) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {string} [refusal]
 */

/** Ends the work that was waiting for an answer when another question was asked. */
export class Superseded extends Error {}

const errorPrefix = 'info string error: ';
const maxMessageBytes = 1 << 20;

/**
 * @param {string} from Position text, or "" for the start.
 * @param {string[]} moves
 */
export const positionText = (from, moves) => `${from ? `fen ${from}` : 'startpos'}${moves.length ? ` moves ${moves.join(' ')}` : ''}`;

/**
 * Returns the commands that choose a game and a position.
 * @param {string} game
 * @param {string} from
 * @param {string[]} moves
 */
export const setup = (game, from, moves) => [option('Game', game), `position ${positionText(from, moves)}`];

/**
 * @param {string} name
 * @param {string | number} value
 */
export const option = (name, value) => `setoption name ${name} value ${value}`;

/**
 * Returns the word that follows key in a line of the protocol, or "".
 * @param {string} line
 * @param {string} key
 */
export function after(line, key) {
  const words = line.split(' ');
  return words.includes(key) ? words[words.indexOf(key) + 1] ?? '' : '';
}

/** @param {string} line */
export const pvOf = (line) => line.split(' pv ')[1]?.split(' ') ?? [];

/** One engine, which does one thing at a time: each request stops and supersedes those before it. */
export class Engine {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {string[]} */
  #unsent = [];
  /** The requests still owed an answer, oldest first. @type {Request[]} */
  #owed = [];
  /** Rejects whatever is being waited for. */
  #supersede = () => {};
  #lost;

  /** @param {(reason: string) => void} lost Is told when the connection ends. The next request opens another. */
  constructor(lost) {
    this.#lost = lost;
  }

  /**
   * Searches, and returns the best move.
   * @param {string[]} commands They end in "go".
   * @param {(line: string) => void} listen
   */
  async search(commands, listen = () => {}) {
    return after(await this.#request(commands, 'bestmove ', listen), 'bestmove');
  }

  /**
   * Sends an extra command, and returns the JSON that answers it.
   * @param {string} name
   * @param {{first?: string[], argument?: object, listen?: (line: string) => void}} options
   * @returns {Promise<any>}
   */
  async ask(name, { first = [], argument, listen = () => {} } = {}) {
    const prefix = `info string ${name} `;
    const line = await this.#request([...first, argument ? `${name} ${JSON.stringify(argument)}` : name], prefix, listen);
    return JSON.parse(line.slice(prefix.length));
  }

  /**
   * Waits, unless a request comes first.
   * @param {number} milliseconds
   * @returns {Promise<void>}
   */
  rest(milliseconds) {
    this.#supersede();
    return new Promise((resolve, reject) => {
      this.#supersede = () => reject(new Superseded());
      setTimeout(resolve, milliseconds);
    });
  }

  /** Makes the running search answer now. */
  stop() {
    if (this.#owed.length) this.#send('stop');
  }

  /** Stops the running search, and ignores its answer. */
  abandon() {
    this.#supersede();
    this.stop();
  }

  /** Ends the connection, which frees the engine's memory. */
  close() {
    this.#supersede();
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    [this.#socket, this.#owed] = [undefined, []];
  }

  /**
   * @param {string[]} commands
   * @param {string} lastLine
   * @param {(line: string) => void} listen
   * @returns {Promise<string>}
   */
  #request(commands, lastLine, listen) {
    // A line break in a user's text must not start a command.
    const message = commands.map((command) => command.replace(/[\r\n]/g, ' ')).join('\n');
    if (new Blob([message]).size > maxMessageBytes) return Promise.reject(new Error('The text is longer than 1 MB.'));
    this.abandon();
    return new Promise((resolve, reject) => {
      const request = { lastLine, listen, resolve, reject };
      this.#supersede = () => {
        request.listen = () => {};
        reject(new Superseded());
      };
      this.#owed.push(request);
      this.#send(message);
    });
  }

  /** @param {string} message */
  #send(message) {
    this.#socket ??= this.#connect();
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(message);
    else this.#unsent.push(message);
  }

  #connect() {
    const socket = new WebSocket(new URL('engine', import.meta.url.replace(/^http/, 'ws')));
    this.#unsent = ['notation algebraic\ndebug on'];
    socket.onopen = () => this.#unsent.splice(0).forEach((message) => socket.send(message));
    socket.onmessage = (event) => String(event.data).trimEnd().split('\n').forEach((line) => this.#receive(line));
    socket.onclose = (event) => {
      this.close();
      this.#lost(event.reason);
    };
    return socket;
  }

  /** @param {string} line */
  #receive(line) {
    const request = this.#owed[0];
    if (!request) return;
    if (line.startsWith(errorPrefix)) {
      request.refusal ??= line.slice(errorPrefix.length).replace(/^option \w+: /, '');
    } else if (!line.startsWith(request.lastLine)) {
      request.listen(line);
    } else {
      this.#owed.shift();
      if (request.refusal) request.reject(new Error(request.refusal));
      else request.resolve(line);
    }
  }
}
