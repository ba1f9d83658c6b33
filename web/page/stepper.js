// Controls for going through numbered steps, by hand or as a film.

import { icon, iconButton } from './controls.js';
import { fill, html } from './dom.js';
import { guarded } from './notice.js';

export class Stepper {
  #engine;
  #show;
  #playing = false;
  #interval = 0;
  /** @type {HTMLInputElement} */
  #slider = html('input', { type: 'range', min: 0, max: 0, 'aria-label': 'Step', oninput: guarded(() => this.go(this.at)) });
  #counter = html('output', {});
  #toggle = iconButton('play', 'Play or pause', () => (this.#playing ? this.go(this.at) : this.play()));
  #backward = [iconButton('first', 'First step', () => this.go(0)), iconButton('back', 'Step back', () => this.go(this.at - 1))];
  #forward = [iconButton('next', 'Step forward', () => this.go(this.at + 1)), iconButton('last', 'Last step', () => this.go(Infinity))];
  element = html('div', { class: 'stepper' }, html('div', { class: 'row' }, ...this.#backward, this.#toggle, ...this.#forward), this.#slider, this.#counter);

  /**
   * @param {import('./engine.js').Engine} engine Any other request to it stops the film.
   * @param {(step: number) => Promise<string>} show Draws a step, and returns what to call it.
   */
  constructor(engine, show) {
    this.#engine = engine;
    this.#show = show;
    this.#toggle.classList.add('primary');
  }

  get at() {
    return this.#slider.valueAsNumber;
  }

  get #last() {
    return Number(this.#slider.max);
  }

  /**
   * @param {number} last Steps count from 0.
   * @param {number} interval The time for a step of the film, in milliseconds.
   */
  reset(last, interval) {
    this.#slider.max = `${last}`;
    this.#interval = interval;
  }

  /** @param {number} step */
  async go(step) {
    this.#slider.value = `${Math.min(Math.max(step, 0), this.#last)}`;
    for (const button of this.#backward) button.ariaDisabled = `${this.at === 0}`;
    for (const button of this.#forward) button.ariaDisabled = `${this.at === this.#last}`;
    this.#toggle.disabled = this.#slider.disabled = this.#last === 0;
    this.#counter.textContent = await this.#show(this.at);
  }

  async play() {
    this.#setPlaying(true);
    try {
      await this.go(this.at === this.#last ? 0 : this.at);
      while (this.at < this.#last) {
        await this.#engine.rest(this.#interval);
        await this.go(this.at + 1);
      }
    } finally {
      this.#setPlaying(false);
    }
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    fill(this.#toggle, icon(playing ? 'pause' : 'play'));
  }
}
