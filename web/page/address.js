// The address holds the screen and all that restores it: #play?game=nim&moves=5-3

/** @typedef {Record<string, string | number>} Settings */

/** The address as the page last read or wrote it. Any other is a link that is yet to be followed. */
let known = '';

export function readAddress() {
  known = location.hash;
  const [screen, ...query] = location.hash.slice(1).split('?');
  return { screen, settings: new URLSearchParams(query.join('?')) };
}

/**
 * Returns the address of a screen. Empty settings are left out.
 * @param {string} screen
 * @param {Settings} settings
 */
export function addressOf(screen, settings) {
  const pairs = Object.entries(settings).filter(([, value]) => value !== '').map(([name, value]) => [name, String(value)]);
  const query = new URLSearchParams(pairs).toString().replace(/%(28|29|2C|2F|3A)/g, (code) => decodeURIComponent(code));
  return query ? `#${screen}?${query}` : `#${screen}`;
}

/** Browsers refuse more than 100 changes in 30 seconds. A burst passes at once, and the rest are spaced out. */
const burst = 30;
const burstMs = 30_000;
const spacingMs = 500;
/** When the last changes were made. @type {number[]} */
const changes = [];
/** The change that waits for its turn. @type {(() => void) | undefined} */
let waiting;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** Makes the change that waits, as is needed before the history entry is left. */
export function flushAddress() {
  clearTimeout(timer);
  waiting?.();
  waiting = undefined;
}

/**
 * Rewrites the address.
 * @param {string} screen
 * @param {Settings} settings
 * @param {unknown} extras What the history entry keeps besides, as history.state.
 */
export function saveAddress(screen, settings, extras = null) {
  const replaced = known;
  waiting = () => {
    if (changes.push(performance.now()) > burst) changes.shift();
    if (location.hash !== replaced) return;
    history.replaceState(extras, '', addressOf(screen, settings));
    known = location.hash;
  };
  const hurried = changes.length === burst && performance.now() - changes[0] < burstMs;
  const wait = hurried ? changes[burst - 1] + spacingMs - performance.now() : 0;
  clearTimeout(timer);
  if (wait > 0) timer = setTimeout(flushAddress, wait);
  else flushAddress();
}

/**
 * Gives an address a history entry of its own, so that Back returns to the last.
 * @param {string} screen
 * @param {Settings} settings
 * @param {unknown} extras
 */
export function pushAddress(screen, settings, extras = null) {
  flushAddress();
  const address = new URL(addressOf(screen, settings), location.href);
  if (address.hash === location.hash) history.replaceState(extras, '', address);
  else history.pushState(extras, '', address);
  known = location.hash;
}

/**
 * Goes to an address, as a link would.
 * @param {string} screen
 * @param {Settings} settings
 * @param {unknown} extras
 */
export function goTo(screen, settings, extras = null) {
  pushAddress(screen, settings, extras);
  dispatchEvent(new HashChangeEvent('hashchange'));
}
