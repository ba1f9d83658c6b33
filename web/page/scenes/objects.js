// Puzzles about things: discs, jugs and river crossings.

import { range, svg } from '../dom.js';
import { box, canvas, numbersIn, words } from './parts.js';

/** @import { Moment, Scene } from './index.js' */

const [width, height] = [600, 360];
/** A larger party is shown as one figure and a count. */
const mostFigures = 12;

/** @type {Scene} */
export function hanoi(moment) {
  const [discs, pegs = 3] = numbersIn(moment.start.position);
  const pegOf = numbersIn(moment.frame.label);
  const [ground, pitch, thickness] = [300, width / pegs, Math.min(36, 240 / discs)];
  return canvas(moment, width, height, ...range(pegs).flatMap((peg) => {
    const x = pitch * (peg + 0.5);
    const pile = range(discs).filter((disc) => pegOf[disc] === peg + 1).reverse();
    return [
      box('wood', x - 5, 40, 10, ground - 35, 5),
      words(x, ground + 38, peg + 1),
      ...pile.map((disc, level) => {
        const size = pitch * (0.25 + (0.67 * (disc + 1)) / discs);
        const shape = box('ring', x - size / 2, ground - thickness * (level + 1), size, thickness - 2, thickness / 2.5);
        shape.style.setProperty('--hue', `${215 + (170 * disc) / discs}`);
        return shape;
      }),
    ];
  }), box('wood', 0, ground, width, 14, 7));
}

/** @type {Scene} */
export function jugs(moment) {
  const capacities = numbersIn(moment.start.position.split(' ')[0]);
  const amounts = numbersIn(moment.frame.label);
  const wanted = moment.start.position.split(' to ')[1].split(',').map(Number);
  const [ground, pitch, perLitre] = [290, Math.min(width / capacities.length, 220), 250 / Math.max(...capacities)];
  return canvas(moment, width, height, ...capacities.flatMap((capacity, i) => {
    const [x, size] = [width / 2 + pitch * (i + 0.5 - capacities.length / 2), 0.66 * pitch];
    const left = x - size / 2;
    const marks = capacity > 20 ? [] : range(capacity - 1).map((litre) => `M${left} ${ground - perLitre * (litre + 1)}h12`);
    return [
      box('water', left, ground - perLitre * amounts[i], size, perLitre * amounts[i]),
      svg('path', { class: 'glass', d: `M${left} ${ground - perLitre * capacity}V${ground}h${size}v${-perLitre * capacity}${marks.join('')}` }),
      wanted[i] <= capacity && svg('path', { class: 'wanted', d: `M${left - 8} ${ground - perLitre * wanted[i]}h${size + 16}` }),
      wanted[i] <= capacity && words(x, ground - perLitre * wanted[i] - 14, `goal ${wanted[i]}`, 'goal'),
      words(x, ground + 26, `${amounts[i]} of ${capacity}`, 'strong'),
      words(x, ground + 50, `jug ${i + 1}`),
    ];
  }));
}

/**
 * @param {Moment} moment
 * @param {boolean} boatLeft
 * @param {(left: boolean, x: number) => SVGElement[]} bank Draws those on the bank whose middle is at x.
 */
function river(moment, boatLeft, bank) {
  const shore = 190;
  const ripples = [[250, 60], [330, 110], [235, 270], [320, 310]].map(([x, y]) => `M${x} ${y}q10-9 20 0t20 0`);
  return canvas(moment, width, height,
    box('grass', 0, 0, width, height), box('river', shore, 0, width - 2 * shore, height), svg('path', { class: 'ripples', d: ripples.join('') }),
    svg('path', { class: 'wood', d: `M${boatLeft ? shore + 4 : width - shore - 104} 172h100q-6 32-30 32h-40q-24 0-30-32z` }),
    ...bank(true, shore / 2), ...bank(false, width - shore / 2));
}

/** @type {(x: number, y: number, name: string, kind: number, size: number) => SVGElement} */
const figure = (x, y, name, kind, size) =>
  svg('g', { class: `figure kind${kind}` }, box('', x - size / 2, y - 20, size, 40, kind % 2 ? 8 : 20), words(x, y, name));

/** @type {Scene} */
export function missionaries(moment) {
  const [pairs] = numbersIn(moment.start.position);
  const counts = numbersIn(moment.frame.label);
  return river(moment, counts[2] === 1, (left, x) => ['M', 'C'].flatMap((letter, kind) => {
    const count = left ? counts[kind] : pairs - counts[kind];
    const y = (/** @type {number} */ line) => height / 2 + (kind ? 1 : -1) * (30 + 43 * line);
    if (count > mostFigures) return [figure(x, y(0), `${letter} × ${count}`, kind, 140)];
    const perLine = pairs > 9 ? 4 : 3;
    return range(count).map((i) => figure(x + 45 * ((i % perLine) - (perLine - 1) / 2), y(Math.floor(i / perLine)), letter, kind, 40));
  }));
}

/** @type {Scene} */
export function farmer(moment) {
  const onLeft = numbersIn(moment.frame.label).map(Boolean);
  return river(moment, onLeft[0], (left, x) =>
    ['Farmer', 'Fox', 'Sheep', 'Vegetables'].flatMap((name, i) => (onLeft[i] === left ? [figure(x, 90 + 60 * i, name, i, 140)] : [])));
}
