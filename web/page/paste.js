// Pasted text, which the server reads as it would a file.

import { goTo } from './address.js';
import { Superseded } from './engine.js';
import { titleOf } from './names.js';
import { Remediable } from './notice.js';
import { Tree } from './tree.js';

/** @import { Engine, Imported } from './engine.js' */

const mostSuggestions = 3;

/**
 * Reads text for a game or a puzzle. If it fails, the error offers the others that the text could be of.
 * @param {Engine} engine
 * @param {string} game
 * @param {string} text
 * @returns {Promise<Imported>}
 */
export async function readPasted(engine, game, text) {
  try {
    return await engine.ask('import', { argument: { game, text } });
  } catch (error) {
    if (error instanceof Superseded || !(error instanceof Error)) throw error;
    /** @type {string[]} */
    const others = (await engine.ask('recognise', { argument: { game, text } })).slice(0, mostSuggestions);
    if (!others.length) throw error;
    const titles = new Intl.ListFormat('en', { type: 'disjunction' }).format(others.map(titleOf));
    const remedies = others.map((name) => ({ label: `Open as ${titleOf(name)}`, run: () => open(engine, name, text) }));
    throw new Remediable(`The text can be read as ${titles}, but not as ${titleOf(game)}: ${error.message}`, remedies);
  }
}

/**
 * @param {Engine} engine
 * @param {string} game
 * @param {string} text
 */
async function open(engine, game, text) {
  const found = await readPasted(engine, game, text);
  if (found.record) {
    const tree = new Tree(found.record);
    return goTo('analyse', tree.address(), tree.saved());
  }
  const [from, moves = found.moves.join(' ')] = found.from.split(/ moves (?=[^"]*$)/);
  return goTo('puzzles', { puzzle: found.game, from, moves });
}
