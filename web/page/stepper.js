// Controls for going through numbered steps, by hand or as a film.

import { icon, iconButton } from './controls.js';
import { fill, html } from './dom.js';
import { guarded } from './notice.js';

/** A film with shorter steps than this skips some. */
const frameMs = 30;
/** With more steps than this, the slider cannot stop at each. */
const mostSlid = 100;

export class Stepper {
  #engine;
  #show;
  #playing = false;
  #interval = 0;
  #holds = 0;
  #at = 0;
  /** @type {HTMLInputElement} */
  #slider = html('input', { type: 'range', min: 0, max: 0, 'aria-label': 'Step', oninput: guarded(() => this.go(this.#slider.valueAsNumber)) });
  /** @type {HTMLInputElement} */
  #jump = html('input', { type: 'number', min: 0, placeholder: 'Go to', 'aria-label': 'Go to step', onchange: guarded(() => this.#goToTyped()) });
  #first;
  #counter = html('output', {});
  #toggle = iconButton('play', 'Play or pause', () => (this.#playing ? this.go(this.at) : this.play()));
  #backward = [iconButton('first', 'First step', () => this.go(0)), iconButton('back', 'Step back', () => this.go(this.at - 1))];
  #forward = [iconButton('next', 'Step forward', () => this.go(this.at + 1)), iconButton('last', 'Last step', () => this.go(Infinity))];
  element = html('div', { class: 'stepper' }, html('div', { class: 'row' }, ...this.#backward, this.#toggle, ...this.#forward), this.#slider, this.#jump, this.#counter);

  /**
   * @param {import('./engine.js').Engine} engine Any other request to it stops the film.
   * @param {(step: number) => Promise<string>} show Draws a step, and returns what to call it.
   * @param {number} first What people call step 0.
   */
  constructor(engine, show, first = 0) {
    this.#first = first;
    this.#engine = engine;
    this.#show = show;
    this.#toggle.classList.add('primary');
  }

  get at() {
    return this.#at;
  }

  get held() {
    return this.#holds > 0;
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
    this.#jump.hidden = last <= mostSlid;
  }

  /**
   * Ignores steps while the engine works, since asking it for one would stop the work.
   * @template T
   * @param {HTMLElement} screen It is marked as busy.
   * @param {() => Promise<T>} work
   */
  async hold(screen, work) {
    const count = (/** @type {number} */ change) => {
      this.#holds += change;
      screen.ariaBusy = `${this.held}`;
    };
    count(1);
    try {
      return await work();
    } finally {
      count(-1);
    }
  }

  /**
   * Stands at a step that is drawn already.
   * @param {number} step
   * @param {string} [name]
   */
  place(step, name) {
    this.#at = Math.min(Math.max(step, 0), this.#last);
    this.#slider.value = `${this.at}`;
    for (const button of this.#backward) button.ariaDisabled = `${this.at === 0}`;
    for (const button of this.#forward) button.ariaDisabled = `${this.at === this.#last}`;
    this.#toggle.disabled = this.#slider.disabled = this.#last === 0;
    if (name) this.#counter.textContent = name;
  }

  /** @param {number} step */
  async go(step) {
    this.place(this.held ? this.at : step);
    if (!this.held) this.#counter.textContent = await this.#show(this.at);
  }

  #goToTyped() {
    const step = Math.trunc(this.#jump.valueAsNumber) - this.#first;
    this.#jump.value = '';
    return Number.isNaN(step) ? undefined : this.go(step);
  }

  async play() {
    if (this.held) return;
    this.#setPlaying(true);
    try {
      await this.go(this.at === this.#last ? 0 : this.at);
      for (let drawn = performance.now(); this.at < this.#last;) {
        await this.#engine.rest(Math.max(this.#interval, frameMs));
        const stride = this.#interval < frameMs ? Math.round((performance.now() - drawn) / this.#interval) : 1;
        drawn = performance.now();
        await this.go(this.at + stride);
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
