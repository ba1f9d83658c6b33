// Who plays each side, and how long the engine thinks.

import { sideName, sideToken } from './boards/index.js';
import { card, field, pick, row, select } from './controls.js';
import { fill, html, range } from './dom.js';

const human = 'you';
export const maxSkill = 20;

/** @returns {[string, string][]} */
function choices() {
  const remarks = new Map([[0, ' (easy)'], [maxSkill, ' (best)']]);
  return [[human, 'You'], ...range(maxSkill + 1).map((n) => /** @type {[string, string]} */ ([`${n}`, `Engine ${n}${remarks.get(n) ?? ''}`]))];
}

export class Players {
  #sides;
  #time;
  #labels = [html('span', { class: 'side' }), html('span', { class: 'side' })];
  #labelled = '';

  /**
   * @param {() => unknown} sidesChanged
   * @param {() => unknown} timeChanged
   */
  constructor(sidesChanged, timeChanged) {
    this.#sides = [0, 1].map((side) => select(`p${side + 1}`, sidesChanged, choices()));
    this.#time = select('time', timeChanged, [['100', '0.1 s'], ['500', '0.5 s'], ['1000', '1 s'], ['3000', '3 s'], ['10000', '10 s']]);
    this.#sides[1].value = '10';
    this.#time.value = '500';
    this.element = card('Players', row(...this.#sides.map((control, side) => field(this.#labels[side], control))), field('Engine’s time for a move', this.#time));
  }

  /** @param {number} side */
  isHuman(side) {
    return this.#sides[side].value === human;
  }

  /** The side that the user plays against the engine, or -1 if both sides are alike. */
  get own() {
    return this.isHuman(0) === this.isHuman(1) ? -1 : Number(this.isHuman(1));
  }

  /** @param {number} side */
  skill(side) {
    return Number(this.#sides[side].value);
  }

  get moveTime() {
    return Number(this.#time.value);
  }

  address() {
    return { p1: this.#sides[0].value, p2: this.#sides[1].value, time: this.#time.value };
  }

  /** @param {URLSearchParams} settings */
  restore(settings) {
    for (const control of [...this.#sides, this.#time]) pick(control, settings.get(control.name));
  }

  /** @param {import('./engine.js').State} state */
  show(state) {
    if (state.game !== this.#labelled) this.#labels.forEach((label, side) => fill(label, sideToken(state, side), sideName(state, side)));
    this.#labelled = state.game;
  }
}
