// Puzzles that are played on a grid.

import { fileName } from '../boards/parts.js';
import { piece } from '../boards/pieces.js';
import { classes, html, range, slideIn, svg } from '../dom.js';
import { box, canvas, numbersIn } from './parts.js';

/** @import { Scene } from './index.js' */

/** @type {Record<string, [number, number]>} */
const directions = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0], N: [0, -1], S: [0, 1], W: [-1, 0], E: [1, 0] };
const mostQueens = 26;

/**
 * Returns the step of a move such as "U" or "NE".
 * @param {string} move
 */
const stepOf = (move) => [...move.toUpperCase()].reduce(([x, y], letter) => [x + directions[letter][0], y + directions[letter][1]], [0, 0]);

/** @type {Scene} */
export function tiles({ state, moves, advanced, play }) {
  const rows = state.label.split('/').map(numbersIn);
  const [width, cells] = [rows[0].length, rows.flat()];
  const blank = cells.indexOf(0);
  const offsetOf = (/** @type {string} */ move) => stepOf(move)[0] + width * stepOf(move)[1];
  const buttons = cells.map((tile, at) => {
    const move = state.moves.find((legal) => blank + offsetOf(legal.move) === at)?.move;
    if (!tile) return html('span', {});
    return html('button', { class: 'tile', 'data-key': tile, disabled: !move, onclick: () => move && play(move) }, `${tile}`);
  });
  const last = moves.at(-1);
  if (last && advanced) slideIn(buttons[blank - offsetOf(last)], stepOf(last)[0], stepOf(last)[1], 140);
  return html('div', { class: 'board tiles', style: { '--columns': width, '--rows': rows.length } }, ...buttons);
}

/** @type {Scene} */
export function queens({ start, state, play }) {
  const [size] = numbersIn(start.position);
  if (size > mostQueens) return undefined;
  const placed = state.label.slice(1, -1).split(',');
  const squares = range(size * size).map((at) => {
    const [x, y] = [at % size, Math.floor(at / size)];
    const name = `${fileName(x)}${size - y}`;
    const open = state.moves.some(({ move }) => move === name);
    return html('button', {
      class: classes('square', (x + y) % 2 && 'dark', open && 'target'), 'data-key': open && name, disabled: !open,
      'aria-label': placed.includes(name) ? `${name}, queen` : name, onclick: () => play(name),
    }, placed.includes(name) && piece('q'), html('span', { class: 'dot' }));
  });
  return html('div', { class: 'board chess', style: { '--columns': size, '--rows': size } }, ...squares);
}

/** A large map is drawn once, and only the walk changes. @type {WeakMap<import('../engine.js').State, Element>} */
const maps = new WeakMap();

/** @type {Scene} */
export function maze(moment) {
  const { start, state, moves } = moment;
  const map = maps.get(start) ?? drawMap(moment);
  maps.set(start, map);
  const [[startX, startY], [x, y]] = [numbersIn(start.label), numbersIn(state.label)];
  map.querySelector('.trail')?.setAttribute('d', `M${startX + 0.5} ${startY + 0.5}${moves.map((move) => `l${stepOf(move).join(' ')}`).join('')}`);
  map.querySelector('.walker')?.setAttribute('transform', `translate(${x + 0.5} ${y + 0.5})`);
  map.ariaLabel = `State ${state.label}`;
  return map;
}

/** @param {import('./index.js').Moment} moment */
function drawMap(moment) {
  const { position } = moment.start;
  const rows = position.replace(/^octile /, '').split(' ')[0].split('/');
  const goalRow = rows.findIndex((row) => row.includes('G'));
  const [goalX, goalY] = goalRow < 0 ? numbersIn(position).slice(-2) : [rows[goalRow].indexOf('G'), goalRow];
  const walls = rows.flatMap((row, top) => [...row.matchAll(/#+/g)].map(({ 0: run, index }) => `M${index} ${top}h${run.length}v1h-${run.length}z`));
  // On a large map the marks outgrow their cells, so that they can be seen.
  const unit = Math.max(rows[0].length / 40, rows.length / 40, 1);
  return canvas(moment, rows[0].length, rows.length,
    box('floor', 0, 0, rows[0].length, rows.length),
    svg('path', { class: 'walls', d: walls.join('') }),
    svg('path', { class: 'trail', 'stroke-width': 0.16 * unit }),
    svg('path', { class: 'flag', d: 'M-.22.34v-.68l.55.2-.47.2v.28z', transform: `translate(${goalX + 0.5} ${goalY + 0.5}) scale(${unit})` }),
    svg('circle', { class: 'walker', r: 0.26 * unit }));
}
