// The fields that say how to search, which the Puzzles and Explain screens share.

import { field, offer, row, select, textBox } from './controls.js';
import { html } from './dom.js';
import { choicesOf, titleOf } from './names.js';
import { guarded } from './notice.js';

/**
 * @typedef {object} Method
 * @property {string} [algorithm]
 * @property {string} [heuristic]
 * @property {number} [depth]
 * @property {number} [weight]
 * @property {string} [order]
 * @property {string} [tieBreak]
 * @property {string} [goalTest]
 * @property {string} [root]
 */

/**
 * The methods that run on one instance. An algorithm lists the other fields that it takes.
 * @typedef {{algorithms: {name: string, takes: string[]}[], heuristics: string[]}} Choices
 */

/** @type {Map<string, string>} */
const heuristics = new Map(Object.entries({
  auto: 'Automatic', pdb: 'Pattern database', conflict: 'Linear conflict', manhattan: 'Manhattan', misplaced: 'Misplaced', zero: 'Zero',
  crossings: 'Crossings', mismatch: 'Mismatch', textbook: 'Textbook', exact: 'Exact', remaining: 'Rows left', octile: 'Octile',
  euclidean: 'Euclidean', onetree: '1-tree', mst: 'Spanning tree', given: 'As given',
}));

/** @param {string} name */
export const heuristicTitle = (name) => heuristics.get(name) ?? name;

/**
 * Calls the methods in a sentence of the engine's what the fields call them.
 * @param {string} sentence
 */
export const withTitles = (sentence) => sentence
  .replace(/(?<=\b[Tt]he algorithm )\w+/g, titleOf)
  .replace(/(?<=\bthe heuristic )\w+/g, heuristicTitle);

/**
 * Reads a method from an address.
 * @param {URLSearchParams} settings
 * @returns {Method}
 */
export function methodIn(settings) {
  const [algorithm, heuristic, order, tieBreak, goalTest, root] = ['algorithm', 'heuristic', 'order', 'tieBreak', 'goalTest', 'root'].map((name) => settings.get(name) ?? '');
  return { algorithm, heuristic, order, tieBreak, goalTest, root, depth: Math.trunc(Number(settings.get('depth'))) || 0, weight: Number(settings.get('weight')) || 0 };
}

/**
 * Returns a method as an address holds it.
 * @param {Method} method
 * @returns {import('./address.js').Settings}
 */
export const settingsOf = (method) => Object.fromEntries(Object.entries(method).filter(([, value]) => value));

/**
 * Returns a list on which ↑ and ↓ open the choices. They would otherwise choose, and so start the screen afresh.
 * @param {string} name
 * @param {() => unknown} changed
 * @param {[value: string, label: string][]} [choices]
 */
export function menu(name, changed, choices) {
  const element = select(name, changed, choices);
  element.addEventListener('keydown', (event) => {
    if (!['ArrowUp', 'ArrowDown'].includes(event.key) || event.altKey || !element.showPicker) return;
    event.preventDefault();
    element.showPicker();
  });
  return element;
}

export class MethodFields {
  /** @type {Choices} */
  #choices = { algorithms: [], heuristics: [] };
  #controls;
  /** The labelled fields, by the names of their controls. @type {Map<string, HTMLElement>} */
  #fields = new Map();
  #more = html('details', { class: 'conventions' });
  element = html('div', { class: 'stack method' });

  /** @param {() => unknown} changed */
  constructor(changed) {
    const change = () => {
      this.#showTaken();
      return changed();
    };
    /** @type {(name: string, attributes: import('./dom.js').Attributes) => HTMLInputElement} */
    const number = (name, attributes) => html('input', { name, type: 'number', placeholder: 'Default', onchange: guarded(change), ...attributes });
    const controls = this.#controls = {
      algorithm: menu('algorithm', change),
      heuristic: menu('heuristic', change),
      depth: number('depth', { min: 1 }),
      weight: number('weight', { min: 0, step: 'any', placeholder: '1' }),
      root: menu('root', change, [['', 'MAX'], ['min', 'MIN']]),
      order: textBox('order', { placeholder: 'name, reverse, or a list of moves', onchange: guarded(change) }),
      tieBreak: menu('tieBreak', change, [['', 'The deeper'], ['fifo', 'The older'], ['lifo', 'The newer'], ['h', 'The lesser h'], ['name', 'The first by name']]),
      goalTest: menu('goalTest', change, [['', 'At expansion'], ['generation', 'At generation']]),
    };
    const labelled = (/** @type {string} */ label, /** @type {HTMLInputElement | HTMLSelectElement} */ control) => {
      const element = field(label, control);
      this.#fields.set(control.name, element);
      return element;
    };
    this.#more.append(html('summary', {}, 'Your course’s conventions'), html('div', { class: 'stack' },
      row(labelled('Order of moves', controls.order), labelled('At the root', controls.root)),
      row(labelled('Ties go to', controls.tieBreak), labelled('Goal test', controls.goalTest))));
    this.element.append(
      row(field('Algorithm', controls.algorithm), labelled('Heuristic', controls.heuristic)),
      row(labelled('Depth limit', controls.depth), labelled('Weight of h', controls.weight)), this.#more);
  }

  /** @returns {Method} */
  get value() {
    const { algorithm, heuristic, depth, weight, order, tieBreak, goalTest, root } = this.#controls;
    return {
      algorithm: algorithm.value, heuristic: heuristic.value, depth: Math.trunc(depth.valueAsNumber) || 0, weight: weight.valueAsNumber || 0,
      order: order.value.trim(), tieBreak: tieBreak.value, goalTest: goalTest.value, root: root.value,
    };
  }

  /** The method without what is only this instance's default, which may not suit another. */
  get chosen() {
    const { algorithm, heuristic } = this.#controls;
    return { ...this.value, algorithm: algorithm.selectedIndex > 0 ? algorithm.value : '', heuristic: heuristic.selectedIndex > 0 ? heuristic.value : '' };
  }

  /** @param {Method} method What is not on offer becomes the default. */
  set value(method) {
    for (const [name, control] of Object.entries(this.#controls)) {
      control.value = `${method[/** @type {keyof Method} */ (name)] || ''}`;
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0;
    }
    this.#more.open ||= Boolean(method.order || method.tieBreak || method.goalTest || method.root);
    this.#showTaken();
  }

  /**
   * Offers the methods of an instance, and keeps the present one if it is among them.
   * @param {Choices} choices
   */
  offer(choices) {
    if (JSON.stringify(choices) === JSON.stringify(this.#choices)) return;
    this.#choices = choices;
    const names = choices.algorithms.map(({ name }) => name);
    offer(this.#controls.algorithm, choicesOf(names).map(([name, title]) => [name, title || 'Default']));
    offer(this.#controls.heuristic, (names[0] ? choices.heuristics : ['', ...choices.heuristics]).map((name) => [name, heuristicTitle(name) || 'Default']));
    this.#showTaken();
  }

  #showTaken() {
    const { takes = [] } = this.#choices.algorithms.find(({ name }) => name === this.#controls.algorithm.value) ?? {};
    for (const [name, element] of this.#fields) element.hidden = !takes.includes(name);
    this.#more.hidden = !this.#more.querySelector('.field:not([hidden])');
  }
}
