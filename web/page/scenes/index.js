// Picks the picture of a puzzle's state. Like a board, a scene knows notation but no rules.

import { html } from '../dom.js';
import { maze, queens, tiles } from './grids.js';
import { graph, tour } from './networks.js';
import { farmer, hanoi, jugs, missionaries } from './objects.js';

/**
 * The answer to "frame": one state.
 * @typedef {object} Frame
 * @property {string} label It is empty in a puzzle without states.
 * @property {string} diagram
 * @property {string[]} moves
 * @property {boolean} goal
 * @property {string} cost Of the moves that led here.
 * @property {import('../method.js').Choices} choices
 */

/** @typedef {string | ((frame: Frame) => string | undefined)} Choice A move, or how to find it when its turn comes. */

/**
 * @typedef {object} Moment
 * @property {import('../engine.js').State} start
 * @property {Frame} frame
 * @property {string[]} moves They lead from start to frame.
 * @property {boolean} advanced Whether to animate the last move.
 * @property {(choice: Choice) => void} play
 */

/** @typedef {(moment: Moment) => Element | undefined} Scene It gives up on an instance that is too large to draw. */

/** @type {Map<string, Scene>} */
const scenes = new Map(Object.entries({ sliding: tiles, queens, maze, hanoi, jugs, missionaries, farmer, tsp: tour, graph }));

/** @param {Moment} moment */
export function drawScene(moment) {
  return scenes.get(moment.start.game)?.(moment) ?? html('div', { class: 'board listed' }, html('pre', {}, moment.frame.diagram));
}
