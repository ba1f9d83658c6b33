// Shows the screen that the address names.

import { flushAddress, readAddress } from './address.js';
import { iconButton } from './controls.js';
import { fill } from './dom.js';
import { Engine, Superseded } from './engine.js';
import { ExplainScreen } from './explain.js';
import { GameScreen } from './game.js';
import { guarded, tell } from './notice.js';
import { PuzzleScreen } from './puzzles.js';
import { toggleTheme, watchTheme } from './theme.js';

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(name: string, settings: URLSearchParams) => Promise<void>} enter Without settings, it goes on where it was left.
 * @property {(step: number) => unknown} step Goes a step back (-1) or forward (1).
 * @property {() => unknown} [recolour] Follows a change of theme.
 */

const engine = new Engine((reason) => {
  tell(reason || 'The connection to the engine is lost. Is its program still running?', 'error', { label: 'Try again', run: route });
});

/** @type {Map<string, Screen> | undefined} */
let screens;
/** @type {Screen | undefined} */
let current;

let brand = '';

/** Makes the screens for which the program has something to show. */
async function makeScreens() {
  /** @type {import('./engine.js').Program} */
  const program = await engine.ask('program');
  /** @type {import('./engine.js').Subject[]} */
  const catalog = await engine.ask('catalog');
  const [games, puzzles] = ['game', 'puzzle'].map((wanted) => catalog.filter(({ kind }) => kind === wanted));
  /** @type {Map<string, Screen>} */
  const made = new Map();
  if (games.length) {
    const screen = new GameScreen(engine, games, program);
    made.set('play', screen).set('analyse', screen);
  }
  if (puzzles.length) made.set('puzzles', new PuzzleScreen(engine, puzzles));
  made.set('explain', new ExplainScreen(engine, catalog));
  brand = program.name;
  fill(/** @type {Element} */ (document.querySelector('.brand span')), brand);
  return made;
}

async function route() {
  screens ??= await makeScreens();
  const { screen, settings } = readAddress();
  const name = screens.has(screen) ? screen : [...screens.keys()][0];
  for (const link of document.querySelectorAll('nav a')) {
    const here = link.getAttribute('href') === `#${name}`;
    link.toggleAttribute('hidden', !screens.has(link.getAttribute('href')?.slice(1) ?? ''));
    link.ariaCurrent = here ? 'page' : null;
    if (here) document.title = `${link.textContent} · ${brand}`;
  }
  current = /** @type {Screen} */ (screens.get(name));
  fill(/** @type {HTMLElement} */ (document.querySelector('main')), current.element);
  try {
    await current.enter(name, settings);
  } catch (error) {
    // A bad address is reported over a screen that works.
    if (settings.size && !(error instanceof Superseded)) await current.enter(name, new URLSearchParams());
    throw error;
  }
}

const recolour = guarded(() => current?.recolour?.());
watchTheme(recolour);
document.querySelector('header')?.append(iconButton('theme', 'Switch between light and dark', () => {
  toggleTheme();
  return recolour();
}));

addEventListener('keydown', (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const typing = event.target instanceof Element && event.target.closest('input, textarea');
  if (!step || typing || event.defaultPrevented || event.altKey || event.metaKey || document.querySelector('dialog[open]')) return;
  // A list keeps the focus after a choice, and these keys would choose again.
  event.preventDefault();
  guarded(() => current?.step(step))();
});
addEventListener('click', ({ target }) => target instanceof Element && target.closest('a') && flushAddress());
addEventListener('beforeunload', flushAddress);
addEventListener('hashchange', guarded(route));
guarded(route)();
