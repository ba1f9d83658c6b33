// A game as PGN, to copy or to save.

import { button, row, textArea } from './controls.js';
import { html } from './dom.js';

/**
 * @param {string} game
 * @param {string} pgn
 */
export function showExport(game, pgn) {
  const text = Object.assign(textArea('pgn', 'The game as PGN'), { value: pgn, readOnly: true });
  const href = URL.createObjectURL(new Blob([pgn], { type: 'application/x-chess-pgn' }));
  const onclose = () => {
    URL.revokeObjectURL(href);
    dialog.remove();
  };
  /** @type {HTMLDialogElement} */
  const dialog = html('dialog', { class: 'card export', 'aria-label': 'Export', closedby: 'any', onclose },
    html('h2', {}, 'PGN'), text,
    row(html('a', { class: 'button primary', href, download: `${game.replace(/\W/g, '-')}.pgn` }, 'Save as a file'), button('Close', () => dialog.close())));
  document.body.append(dialog);
  dialog.showModal();
  text.select();
  text.scrollTop = 0;
}
