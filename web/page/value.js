// What a move is worth, in words and numbers. Numbers are shown from the first player's side.

/**
 * A line of analysis. Its score and proof are for the side that makes its first move.
 * @typedef {object} Value
 * @property {string[]} pv
 * @property {0 | 1} turn That side.
 * @property {'cp' | 'mate'} unit
 * @property {number} score
 * @property {'win' | 'loss' | 'draw' | ''} proved
 * @property {boolean} exact Whether the distance is proved too.
 */

/** The score that stands for a win of unknown length. */
const decided = 20000;

/** @param {Value} value */
const isDecided = ({ unit, score }) => unit === 'mate' || Math.abs(score) >= decided;

/** @param {Value} value */
const forFirst = ({ score, turn }) => (turn ? -score : score);

/**
 * Returns the winner's moves to the end, with "≤" if fewer may do, or "" if that is unknown.
 * @param {Value} value
 */
export const distanceOf = ({ unit, score, exact }) => (unit === 'mate' ? `${exact || Math.abs(score) <= 1 ? '' : '≤'}${Math.abs(score)}` : '');

/** @param {number} centi */
const estimate = (centi) => `${centi > 0 ? '+' : centi < 0 ? '−' : ''}${Math.abs(centi / 100).toFixed(Math.abs(centi) < 1000 ? 2 : 0)}`;

/**
 * Returns the label of a move on a board in two parts, such as "win" and "in 7". It claims only what is proved.
 * @param {Value} value
 * @returns {[string, string]}
 */
export function describe(value) {
  const distance = distanceOf(value) && `in ${distanceOf(value)}`;
  if (value.proved) return [value.proved, distance];
  return isDecided(value) ? [value.score > 0 ? 'win?' : 'loss?', distance] : [estimate(forFirst(value)), ''];
}

/**
 * Returns a score as "engine analyze" writes it, such as "+0.35", "#3" or "#-≤15", with "?" after a win that is not proved.
 * @param {Value} value
 */
export function scoreText(value) {
  if (value.proved === 'draw') return 'draw';
  if (!isDecided(value)) return estimate(forFirst(value));
  const [firstWins, distance] = [forFirst(value) > 0, distanceOf(value)];
  return `${distance ? `#${firstWins ? '' : '-'}${distance}` : firstWins ? '1-0' : '0-1'}${value.proved ? '' : '?'}`;
}

/**
 * Returns how well the first player stands, from 0 to 1.
 * @param {Value} value
 */
export function share(value) {
  if (isDecided(value)) return forFirst(value) > 0 ? 1 : 0;
  return 0.5 + 0.46 * Math.tanh(forFirst(value) / 500);
}
