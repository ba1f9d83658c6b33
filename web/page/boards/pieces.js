// The pieces, each drawn on a 100 × 100 square.

import { range, svg } from '../dom.js';

/** @import { Grid, Piece } from './grid.js' */

const foot = 'M25 88v-5q0-6 7-6h36q7 0 7 6v5z';

/** @type {Record<string, {shapes: string[], detail: string}>} */
const chessmen = {
  pawn: {
    shapes: ['M43 49q0 18-9 28h32q-9-10-9-28z', 'M50 19a13 13 0 1 0 .01 0z', 'M39 44h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7z', 'M28 88v-5q0-6 7-6h30q7 0 7 6v5z'],
    detail: '',
  },
  rook: {
    shapes: ['M37 40 34 77h32l-3-37z', 'M28 17h10v8h7v-8h10v8h7v-8h10v17l-8 7H36l-8-7z', foot],
    detail: 'M37 41h26',
  },
  knight: {
    shapes: ['M33 77q0-12 10-21 6-5 6-11-6 5-13 6l-6 7q-5 3-9-1-5-3-3-9l13-20q3-5 9-7l1-11 10 9q24 4 24 38 0 11-3 20z', foot],
    detail: 'M38 33v.5M57 27q11 7 10 30',
  },
  bishop: {
    shapes: ['M42 64q-1 8-7 13h30q-6-5-7-13z', 'M50 20Q31 36 32 48q1 8 8 12h20q7-4 8-12 1-12-18-28z', 'M50 10a5.5 5.5 0 1 0 .01 0z', 'M38 59h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z', foot],
    detail: 'M57 34 48 47',
  },
  queen: {
    shapes: [
      'M32 77l1-9L17 33l17 17 0-27 11 24 5-29 5 29 11-24 0 27 17-17-16 35 1 9z',
      'M16 26a4.5 4.5 0 1 0 .01 0zM33 16a4.5 4.5 0 1 0 .01 0zM50 11a4.5 4.5 0 1 0 .01 0zM67 16a4.5 4.5 0 1 0 .01 0zM84 26a4.5 4.5 0 1 0 .01 0z',
      foot,
    ],
    detail: 'M37 67q13-4 26 0',
  },
  king: {
    shapes: ['M47 8h6v7h7v6h-7v14h-6V21h-7v-6h7z', 'M32 77l1-9Q18 56 19 45q2-12 15-12 10 0 16 8 6-8 16-8 13 0 15 12 1 11-14 23l1 9z', foot],
    detail: 'M50 43v15M37 67q13-4 26 0',
  },
};

/** A larger pile shows only this many seeds round its number. */
const mostSeeds = 14;

/** @type {(kind: string, ...parts: (Element | false)[]) => SVGElement} */
const drawing = (kind, ...parts) => svg('svg', { class: kind, viewBox: '0 0 100 100' }, ...parts);

/** @type {(text: string) => SVGElement} */
const lettering = (text) => svg('text', { x: 50, y: 52 }, text);

/** @type {(figure: string, color: string) => SVGElement} */
export function chessman(figure, color) {
  const { shapes, detail } = chessmen[figure];
  return drawing(`piece ${color}`, ...shapes.map((d) => svg('path', { d })), svg('path', { class: 'detail', d: `${detail}M35 77h30` }));
}

/** @param {number} count */
function pile(count) {
  const seeds = range(Math.min(count, mostSeeds)).map((i, _, all) => svg('ellipse', { cx: 50, cy: 15, rx: 5, ry: 7.5, transform: `rotate(${(360 * i) / all.length} 50 50)` }));
  return drawing('seeds', ...seeds, lettering(`${count}`));
}

/**
 * @param {Grid} grid
 * @param {Piece} piece
 */
export function drawPiece({ colors }, { figure, symbol, owner, count }) {
  const color = colors[owner];
  if (count) return pile(count);
  if (Object.hasOwn(chessmen, figure)) return chessman(figure, color);
  if (figure === 'cross') return drawing(`pencil ${color}`, svg('path', { d: 'M20 20 80 80M80 20 20 80' }));
  if (figure === 'ring') return drawing(`pencil ${color}`, svg('circle', { cx: 50, cy: 50, r: 33 }));
  const face = svg('circle', { cx: 50, cy: 50, r: 47 });
  if (figure === 'letter') return drawing(`disc ${color}`, face, lettering(symbol));
  // Emblems tell the sides apart for those who confuse their colours.
  return drawing(`disc ${color}`, face, svg('ellipse', { class: 'gleam', cx: 36, cy: 30, rx: 19, ry: 11, transform: 'rotate(-35 36 30)' }),
    owner ? svg('circle', { class: 'emblem', cx: 50, cy: 50, r: 19 }) : svg('path', { class: 'emblem', d: 'M50 27 73 50 50 73 27 50z' }));
}

/**
 * Draws the piece that stands for a side, if it has one: its king, or else its first.
 * @param {Grid} grid
 * @param {number} side
 */
export function emblemOf(grid, side) {
  const own = grid.pieces.filter(({ owner, count }) => owner === side && !count);
  return own.length ? drawPiece(grid, own.find(({ figure }) => figure === 'king') ?? own[0]) : null;
}
