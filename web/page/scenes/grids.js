// Puzzles that are played on a grid.

import { fileName } from '../boards/parts.js';
import { chessman } from '../boards/pieces.js';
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

/**
 * @param {string} board Rows of numbers.
 * @param {string} kind
 * @param {(tile: number) => Element} draw
 */
function tray(board, kind, draw) {
  const rows = board.split('/').filter(Boolean).map(numbersIn);
  return html('div', { class: `tiles ${kind}`, style: { '--columns': rows[0].length, '--rows': rows.length } },
    ...rows.flat().map((tile) => (tile ? draw(tile) : html('span', {}))));
}

/**
 * Returns the move that slides a tile, if it is next to the blank.
 * @param {import('./index.js').Frame} frame
 * @param {number} tile
 */
function moveOf({ label, moves }, tile) {
  const [cells, width] = [numbersIn(label), numbersIn(label.split('/')[0]).length];
  return moves.find((move) => cells[cells.indexOf(0) + stepOf(move)[0] + width * stepOf(move)[1]] === tile);
}

/** @type {Scene} */
export function tiles({ start, frame, moves, advanced, play }) {
  const [x, y] = stepOf(moves.at(-1) ?? '');
  const board = tray(frame.label, 'board', (tile) => {
    const move = moveOf(frame, tile);
    // A tile that is stuck still takes a click: the move before it may not be drawn yet.
    const button = html('button', { class: 'tile', 'data-key': tile, 'aria-disabled': `${!move}`, tabindex: move ? 0 : -1, onclick: () => play((now) => moveOf(now, tile)) }, `${tile}`);
    if (advanced && move && `${stepOf(move)}` === `${[-x, -y]}`) slideIn(button, x, y, 140);
    return button;
  });
  const goal = start.position.split(' to ')[1];
  return html('div', { class: 'tiles-and-goal' }, board,
    html('figure', { role: 'img', 'aria-label': `Goal ${goal}` }, html('figcaption', {}, 'Goal'), tray(goal, 'goal', (tile) => html('span', { class: 'tile' }, `${tile}`))));
}

/** @type {Scene} */
export function queens({ start, frame, play }) {
  const [size] = numbersIn(start.position);
  if (size > mostQueens) return undefined;
  const placed = frame.label.slice(1, -1).split(',');
  const squares = range(size * size).map((at) => {
    const [x, y] = [at % size, Math.floor(at / size)];
    const name = `${fileName(x)}${size - y}`;
    const open = frame.moves.includes(name);
    return html('button', {
      class: classes('square', (x + y) % 2 && 'dark', open && 'target'), 'data-key': open && name, disabled: !open,
      'aria-label': placed.includes(name) ? `${name}, queen` : name, onclick: () => play(name),
    }, placed.includes(name) && chessman('queen', 'black'), html('span', { class: 'dot' }));
  });
  return html('div', { class: 'board chess', style: { '--columns': size, '--rows': size } }, ...squares);
}

/** A large map is drawn once, and only the walk changes. @type {WeakMap<import('../engine.js').State, Element>} */
const maps = new WeakMap();

/** @type {Scene} */
export function maze(moment) {
  const { start, frame, moves } = moment;
  const map = maps.get(start) ?? drawMap(moment);
  maps.set(start, map);
  const [[startX, startY], [x, y]] = [numbersIn(start.label), numbersIn(frame.label)];
  map.querySelector('.trail')?.setAttribute('d', `M${startX + 0.5} ${startY + 0.5}${moves.map((move) => `l${stepOf(move).join(' ')}`).join('')}`);
  map.querySelector('.walker')?.setAttribute('transform', `translate(${x + 0.5} ${y + 0.5})`);
  map.ariaLabel = `State ${frame.label}`;
  return map;
}

/** @param {import('./index.js').Moment} moment */
function drawMap(moment) {
  const { position } = moment.start;
  const rows = position.replace(/^octile /, '').split(' ')[0].split('/');
  const goalRow = rows.findIndex((row) => row.includes('G'));
  const [goalX, goalY] = goalRow < 0 ? numbersIn(position).slice(-2) : [rows[goalRow].indexOf('G'), goalRow];
  const cells = (/** @type {RegExp} */ runs) =>
    rows.flatMap((row, top) => [...row.matchAll(runs)].map(({ 0: run, index }) => `M${index} ${top}h${run.length}v1h-${run.length}z`)).join('');
  // On a large map the marks outgrow their cells, so that they can be seen.
  const unit = Math.max(rows[0].length / 40, rows.length / 40, 1);
  return canvas(moment, rows[0].length, rows.length,
    box('floor', 0, 0, rows[0].length, rows.length),
    svg('path', { class: 'walls', d: cells(/#+/g) }),
    svg('path', { class: 'river', d: cells(/W+/g) }),
    svg('path', { class: 'trail', 'stroke-width': 0.16 * unit }),
    svg('path', { class: 'flag', d: 'M-.22.34v-.68l.55.2-.47.2v.28z', transform: `translate(${goalX + 0.5} ${goalY + 0.5}) scale(${unit})` }),
    svg('circle', { class: 'walker', r: 0.26 * unit }));
}
