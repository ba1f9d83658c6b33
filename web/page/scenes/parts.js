// What the scenes share.

import { svg } from '../dom.js';

/** @param {string} text */
export const numbersIn = (text) => (text.match(/\d+/g) ?? []).map(Number);

/**
 * Returns read for an instance's text, which then runs once for each instance.
 * @template T
 * @param {(position: string) => T} read
 * @returns {(start: import('../engine.js').State) => T}
 */
export function once(read) {
  const known = new WeakMap();
  return (start) => {
    if (!known.has(start)) known.set(start, read(start.position));
    return known.get(start);
  };
}

/**
 * @param {import('./index.js').Moment} moment
 * @param {number} width
 * @param {number} height
 * @param {...import('../dom.js').Child} children
 */
export function canvas({ start, frame }, width, height, ...children) {
  return svg('svg', {
    class: `board scene ${start.game}`, viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': `State ${frame.label}`,
    style: { '--columns': width, '--rows': height },
  }, ...children);
}

/** @type {(x: number, y: number, text: string | number, kind?: string) => SVGElement} */
export const words = (x, y, text, kind = '') => svg('text', { x, y, class: kind }, `${text}`);

/** @type {(kind: string, x: number, y: number, width: number, height: number, rx?: number) => SVGElement} */
export const box = (kind, x, y, width, height, rx = 0) => svg('rect', { class: kind, x, y, width, height, rx });
