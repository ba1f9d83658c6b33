// Picks the picture of a puzzle's state. Like a board, a scene knows notation but no rules.

import { html } from '../dom.js';
import { maze, queens, tiles } from './grids.js';
import { graph, tour } from './networks.js';
import { farmer, hanoi, jugs, missionaries } from './objects.js';

/**
 * @typedef {object} Moment
 * @property {import('../engine.js').State} start
 * @property {import('../engine.js').State} state
 * @property {string[]} moves They lead from start to state.
 * @property {boolean} advanced Whether to animate the last move.
 * @property {(move: string) => void} play
 */

/** @typedef {(moment: Moment) => Element | undefined} Scene It gives up on an instance that is too large to draw. */

const longestDiagram = 10_000;

/** @type {Map<string, Scene>} */
const scenes = new Map(Object.entries({ sliding: tiles, queens, maze, hanoi, jugs, missionaries, farmer, tsp: tour, graph }));

/** @param {Moment} moment */
export function drawScene(moment) {
  const { game, diagram } = moment.state;
  return scenes.get(game)?.(moment)
    ?? html('div', { class: 'board listed' }, html('pre', {}, diagram.slice(0, longestDiagram), diagram.length > longestDiagram && '…'));
}
