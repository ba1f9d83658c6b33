// Errors and remarks, in words, at the top of the page.

import { fill, html } from './dom.js';
import { Superseded } from './engine.js';

/** @typedef {{label: string, run: () => unknown}} Remedy */

/** An error that is shown with buttons for what the user can do about it. */
export class Remediable extends Error {
  /**
   * @param {string} message
   * @param {Remedy[]} remedies
   */
  constructor(message, remedies) {
    super(message);
    this.remedies = remedies;
  }
}

const notice = /** @type {HTMLElement} */ (document.getElementById('notice'));

/**
 * @param {string} text
 * @param {'error' | 'remark'} kind
 * @param {...Remedy} remedies
 */
export function tell(text, kind = 'error', ...remedies) {
  notice.className = kind;
  notice.hidden = false;
  fill(notice,
    html('p', {}, text.charAt(0).toUpperCase() + text.slice(1)),
    ...remedies.map(({ label, run }) => html('button', { class: 'button', onclick: guarded(run) }, label)),
    html('button', { class: 'button', onclick: dismiss }, 'Dismiss'));
}

function dismiss() {
  notice.hidden = true;
}

/**
 * Shows why some work failed, unless newer work took its place.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof Remediable) tell(error.message, 'error', ...error.remedies);
  else if (!(error instanceof Superseded)) tell(error instanceof Error ? error.message : String(error));
}

/**
 * Returns a handler that clears the last notice and reports its own failure.
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} action
 * @returns {(...args: A) => Promise<void>}
 */
export function guarded(action) {
  return async (...args) => {
    dismiss();
    try {
      await action(...args);
    } catch (error) {
      report(error);
    }
  };
}
