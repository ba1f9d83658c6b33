// The choice of a game, its variant and its options.

import { card, field, offer, row, select, textBox } from './controls.js';
import { fill, html } from './dom.js';
import { choicesOf, splitGame } from './names.js';
import { guarded } from './notice.js';

/** @import { GameOption, Program, State, Subject } from './engine.js' */

export class GameChooser {
  #games;
  #options;
  #variantChosen;
  #shown = '';
  #game;
  /** For variants that are words, such as "misere". */
  #named = select('rules', () => this.#choose(this.#named.value));
  /** For variants that follow a pattern, such as "WxH". @type {HTMLInputElement} */
  #typed = textBox('variant', { onchange: guarded(() => this.#choose(this.#typed.value.replace(/\s/g, '').replace(/×/g, 'x'))) });
  #namedField = field('Rules', this.#named);
  #typedField = field('Variant', this.#typed);
  #optionFields = html('div', { class: 'options' });
  #about = html('p', { class: 'quiet' });

  /**
   * @param {Subject[]} games
   * @param {Program['options']} options
   * @param {(base: string) => unknown} gameChosen
   * @param {(name: string) => unknown} variantChosen
   */
  constructor(games, options, gameChosen, variantChosen) {
    this.#games = games;
    this.#options = new Map(Object.entries(options));
    this.#variantChosen = variantChosen;
    /** @type {HTMLSelectElement} */
    const game = select('game', () => gameChosen(game.value), choicesOf(games.map(({ name }) => name)));
    this.#game = game;
    this.element = card('Game', row(field('Name', game), this.#namedField, this.#typedField), this.#optionFields, this.#about);
  }

  /**
   * @param {string} variant
   * @returns {unknown}
   */
  #choose(variant, options = splitGame(this.#shown).options) {
    return this.#variantChosen(`${splitGame(this.#shown).base}${variant && `:${variant}`}${options.size ? `?${options}` : ''}`);
  }

  /**
   * The controls change only with the game, so that a move erases nothing that is being typed.
   * @param {State} state
   */
  show({ game, about }) {
    if (game === this.#shown) return;
    const { base, variant, options } = splitGame(game);
    const declared = this.#options.get(base) ?? [];
    if (base !== splitGame(this.#shown).base) fill(this.#optionFields, ...declared.map((option) => field(option.name, this.#control(option))));
    this.#shown = game;
    const forms = this.#games.find(({ name }) => name === base)?.syntax.split(/\s*[|,]\s*/).filter(Boolean) ?? [];
    // A capital stands for something to fill in.
    const patterned = forms.some((form) => /[A-Z]/.test(form));
    this.#game.value = base;
    offer(this.#named, [['', 'Standard'], ...choicesOf(forms)], variant);
    this.#typed.value = variant;
    this.#typed.placeholder = `Standard, or ${forms.join(', ')}`;
    this.#namedField.hidden = patterned || !forms.length;
    this.#typedField.hidden = !patterned;
    declared.forEach(({ name, default: usual }, i) => {
      Object.assign(this.#optionFields.querySelectorAll('input, select')[i], { value: options.get(name.toLowerCase()) ?? `${usual}` });
    });
    this.#about.textContent = about;
  }

  /** @param {GameOption} option */
  #control({ name, about, default: usual, min, max, choices }) {
    const changed = () => {
      const { variant, options } = splitGame(this.#shown);
      options.set(name.toLowerCase(), control.value);
      return this.#choose(variant, options);
    };
    /** @type {[string, string][] | undefined} */
    const listed = typeof usual === 'boolean' ? [['false', 'No'], ['true', 'Yes']] : choices?.map((choice) => [choice, choice]);
    const numeric = typeof usual === 'number' && { type: 'number', min, max };
    /** @type {HTMLSelectElement | HTMLInputElement} */
    const control = listed ? select(name, changed, listed) : textBox(name, { ...numeric, onchange: guarded(changed) });
    control.title = about;
    return control;
  }
}
