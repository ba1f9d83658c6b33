// What a move is worth, in words and numbers.

/**
 * A line of analysis. Its value is for the side to move.
 * @typedef {object} Value
 * @property {string[]} pv
 * @property {'cp' | 'mate'} unit
 * @property {number} score
 * @property {'win' | 'loss' | 'draw' | ''} proved
 * @property {boolean} exact Whether the distance is proved too.
 */

/** The score that stands for a win of unknown length. */
const decided = 20000;

/**
 * Returns a value in two parts, such as "win" and "in 7". It claims only what is proved.
 * @param {Value} value
 * @returns {[string, string]}
 */
export function describe({ unit, score, proved, exact }) {
  const distance = unit === 'mate' ? `in ${Math.abs(score)}` : '';
  if (proved) return [proved, exact ? distance : ''];
  if (unit === 'mate' || Math.abs(score) >= decided) return [score > 0 ? 'win?' : 'loss?', distance];
  return [`${score > 0 ? '+' : score < 0 ? '−' : ''}${Math.abs(score / 100).toFixed(Math.abs(score) < 1000 ? 2 : 0)}`, ''];
}

/**
 * Returns how well the side to move stands, from 0 to 1.
 * @param {Value} value
 */
export function share({ unit, score }) {
  if (unit === 'mate' || Math.abs(score) >= decided) return score > 0 ? 1 : 0;
  return 0.5 + 0.46 * Math.tanh(score / 500);
}
