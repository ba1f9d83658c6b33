// The small parts that every screen is made of.

import { fill, html, svg } from './dom.js';
import { guarded } from './notice.js';

/** @import { Child } from './dom.js' */

const icons = {
  first: 'M6 5v14M18 5l-8 7 8 7',
  back: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  last: 'M18 5v14M6 5l8 7-8 7',
  play: 'M8 5l11 7-11 7z',
  pause: 'M8 5v14M16 5v14',
  undo: 'M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  hint: 'M9 17v-1c0-2-3-3-3-7a6 6 0 0 1 12 0c0 4-3 5-3 7v1zM10 21h4',
  flip: 'M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4',
  plus: 'M5 12h14M12 5v14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  close: 'M6 6l12 12M18 6 6 18',
  theme: 'M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z',
};

/** @param {keyof typeof icons} name */
export const icon = (name) => svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: icons[name] }));

/**
 * @param {string} label
 * @param {() => unknown} action Its failure is shown on the page.
 * @param {{icon?: keyof typeof icons, primary?: boolean}} options
 */
export function button(label, action, options = {}) {
  const attributes = { type: 'button', class: options.primary ? 'button primary' : 'button', onclick: guarded(action) };
  return html('button', attributes, options.icon && icon(options.icon), label);
}

/**
 * @param {keyof typeof icons} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  return html('button', { type: 'button', class: 'button lone', 'aria-label': label, title: label, onclick: guarded(action) }, icon(name));
}

/**
 * @param {Child} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => html('label', { class: 'field' }, html('span', {}, label), control);

/** @param {...Child} children */
export const row = (...children) => html('div', { class: 'row' }, ...children);

/**
 * @param {string} title
 * @param {...Child} children
 */
export const card = (title, ...children) => html('section', { class: 'card' }, html('h2', {}, title), ...children);

/**
 * @param {string} name
 * @param {() => unknown} changed
 * @param {[value: string, label: string][]} choices
 */
export function select(name, changed, choices = []) {
  const element = html('select', { name, onchange: guarded(changed) });
  offer(element, choices);
  return element;
}

/**
 * Replaces a select's choices, and picks wanted if it is among them.
 * @param {HTMLSelectElement} element
 * @param {[value: string, label: string][]} choices
 */
export function offer(element, choices, wanted = element.value) {
  fill(element, ...choices.map(([value, label]) => html('option', { value }, label)));
  pick(element, wanted);
}

/**
 * @param {HTMLSelectElement} element
 * @param {string | null} wanted
 */
export function pick(element, wanted) {
  if ([...element.options].some((option) => option.value === wanted)) element.value = wanted ?? '';
}

/**
 * Returns a text box for notation, which browsers must not correct.
 * @param {string} name
 * @param {import('./dom.js').Attributes} attributes
 */
export const textBox = (name, attributes = {}) =>
  html('input', { name, type: 'text', autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', ...attributes });

/**
 * @param {string} name
 * @param {string} label
 */
export const textArea = (name, label) => html('textarea', { name, rows: 2, 'aria-label': label, autocapitalize: 'off', spellcheck: 'false' });

/**
 * Returns a form that runs action in place of being sent.
 * @param {() => unknown} action
 * @param {...Child} children
 */
export function form(action, ...children) {
  const run = guarded(action);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    run();
  };
  return html('form', { onsubmit }, ...children);
}

/** @param {string} label */
export const submit = (label, primary = false) => html('button', { class: primary ? 'button primary' : 'button' }, label);

/**
 * @param {string[]} columns
 * @param {Child[][]} rows
 */
export function table(columns, rows) {
  return html('div', { class: 'table' }, html('table', {},
    html('thead', {}, html('tr', {}, ...columns.map((name) => html('th', { scope: 'col' }, name)))),
    html('tbody', {}, ...rows.map((cells) => html('tr', {}, ...cells.map((cell) => html('td', {}, cell)))))));
}
