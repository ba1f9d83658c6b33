// What people call the things that the protocol names. A name that is not here is shown as it is.

/** @type {Map<string, string>} */
const titles = new Map(Object.entries({
  chess: 'Chess', connect4: 'Connect Four', tictactoe: 'Tic-tac-toe', gomoku: 'Gomoku', gomokufreestyle: 'Freestyle gomoku',
  misere: 'Misère', nim: 'Nim', grundy: 'Grundy’s game',
  sliding: 'Sliding tiles', missionaries: 'Missionaries and cannibals', farmer: 'The farmer’s crossing', jugs: 'Water jugs',
  hanoi: 'Towers of Hanoi', queens: 'N queens', maze: 'Maze', tsp: 'Travelling salesman', graph: 'Graph', andor: 'AND/OR graph',
  tree: 'Tree of numbers',
  bfs: 'Breadth-first', dfs: 'Depth-first', dls: 'Depth-limited', ids: 'Iterative deepening', ucs: 'Uniform cost', greedy: 'Greedy',
  astar: 'A*', idastar: 'IDA*', smastar: 'SMA*', hill: 'Hill climbing', backtrack: 'Backtracking', aostar: 'AO*', jps: 'Jump points',
  mrv: 'Tightest row', stairs: 'Staircase', branch: 'Branch and bound', local: 'Local search', exhaustive: 'Exhaustive search',
  alphabeta: 'α-β', minimax: 'Minimax', strategy: 'Winning strategy', states: 'Whole state graph',
}));

/** @param {string} name */
export const titleOf = (name) => titles.get(name) ?? name;

/**
 * @param {string[]} names
 * @returns {[string, string][]}
 */
export const choicesOf = (names) => names.map((name) => [name, titleOf(name)]);

/**
 * Splits "connect4:8x7" or "race?goal=30" into a game, its variant and its options.
 * @param {string} name
 */
export function splitGame(name) {
  const [rules, query] = name.split('?');
  const [base, variant = ''] = rules.split(':');
  return { base, variant, options: new URLSearchParams(query) };
}

/** @param {number} count */
export const grouped = (count) => count.toLocaleString('en');
