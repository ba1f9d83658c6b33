// Errors and remarks, in words, at the top of the page.

import { fill, html } from './dom.js';
import { Superseded } from './engine.js';

const notice = /** @type {HTMLElement} */ (document.getElementById('notice'));

/**
 * @param {string} text
 * @param {'error' | 'remark'} kind
 * @param {{label: string, run: () => unknown}} [remedy]
 */
export function tell(text, kind = 'error', remedy = undefined) {
  notice.className = kind;
  notice.hidden = false;
  fill(notice,
    html('p', {}, text.charAt(0).toUpperCase() + text.slice(1)),
    remedy && html('button', { class: 'button', onclick: guarded(remedy.run) }, remedy.label),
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
  if (!(error instanceof Superseded)) tell(error instanceof Error ? error.message : String(error));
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
