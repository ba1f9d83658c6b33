// Shows the screen that the address names.

import { readAddress } from './address.js';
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
  tell(reason || 'The connection to the engine is lost. Is “engine web” still running?', 'error', { label: 'Try again', run: route });
});

/** @type {Map<string, Screen> | undefined} */
let screens;
/** @type {Screen | undefined} */
let current;

async function makeScreens() {
  /** @type {import('./engine.js').Subject[]} */
  const catalog = await engine.ask('catalog');
  const games = new GameScreen(engine, catalog.filter((subject) => subject.kind === 'game'));
  return new Map(/** @type {[string, Screen][]} */ ([
    ['play', games],
    ['analyse', games],
    ['puzzles', new PuzzleScreen(engine, catalog.filter((subject) => subject.kind === 'puzzle'))],
    ['explain', new ExplainScreen(engine, catalog)],
  ]));
}

async function route() {
  screens ??= await makeScreens();
  const { screen, settings } = readAddress();
  const name = screens.has(screen) ? screen : 'play';
  for (const link of document.querySelectorAll('nav a')) {
    const here = link.getAttribute('href') === `#${name}`;
    link.ariaCurrent = here ? 'page' : null;
    if (here) document.title = `${link.textContent} · Boyi`;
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
  const typing = event.target instanceof Element && event.target.closest('input, select, textarea');
  if (step && !typing && !event.defaultPrevented && !event.altKey && !event.metaKey) guarded(() => current?.step(step))();
});
addEventListener('hashchange', guarded(route));
guarded(route)();
