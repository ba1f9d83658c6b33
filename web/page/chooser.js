// The choice of a game and its variant.

import { card, field, offer, row, select, textBox } from './controls.js';
import { html } from './dom.js';
import { choicesOf, splitGame } from './names.js';
import { guarded } from './notice.js';

export class GameChooser {
  #games;
  #shown = '';
  #game;
  /** For variants that are words, such as "misere". */
  #named;
  /** For variants that follow a pattern, such as "WxH". */
  #typed;
  #fields;
  #about = html('p', { class: 'quiet' });

  /**
   * @param {import('./engine.js').Subject[]} games
   * @param {(base: string) => unknown} gameChosen
   * @param {(name: string) => unknown} variantChosen
   */
  constructor(games, gameChosen, variantChosen) {
    /** @param {string} variant */
    const choose = (variant) => variantChosen(variant ? `${this.#game.value}:${variant}` : this.#game.value);
    this.#games = games;
    this.#game = select('game', () => gameChosen(this.#game.value), choicesOf(games.map(({ name }) => name)));
    this.#named = select('rules', () => choose(this.#named.value));
    this.#typed = textBox('variant', { onchange: guarded(() => choose(this.#typed.value.replace(/\s/g, '').replace(/×/g, 'x'))) });
    this.#fields = { named: field('Rules', this.#named), typed: field('Variant', this.#typed) };
    this.element = card('Game', row(field('Name', this.#game), this.#fields.named, this.#fields.typed), this.#about);
  }

  /**
   * The controls change only with the game, so that a move erases nothing that is being typed.
   * @param {import('./engine.js').State} state
   */
  show({ game, about }) {
    if (game === this.#shown) return;
    this.#shown = game;
    const { base, variant } = splitGame(game);
    const forms = this.#games.find(({ name }) => name === base)?.syntax.split(/\s*[|,]\s*/).filter(Boolean) ?? [];
    // A capital stands for something to fill in.
    const patterned = forms.some((form) => /[A-Z]/.test(form));
    this.#game.value = base;
    offer(this.#named, [['', 'Standard'], ...choicesOf(forms)], variant);
    this.#typed.value = variant;
    this.#typed.placeholder = `Standard, or ${forms.join(', ')}`;
    this.#fields.named.hidden = patterned || !forms.length;
    this.#fields.typed.hidden = !patterned;
    this.#about.textContent = about;
  }
}
