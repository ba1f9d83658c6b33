// The address holds the screen and all that restores it: #play?game=nim&moves=5-3

/** @typedef {Record<string, string | number>} Settings */

export function readAddress() {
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
  const query = new URLSearchParams(pairs).toString().replace(/%(2C|2F|3A)/g, (code) => decodeURIComponent(code));
  return query ? `#${screen}?${query}` : `#${screen}`;
}

const savePeriod = 350;
let saved = -Infinity;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * Rewrites the address. Browsers refuse more than a few changes a second.
 * @param {string} screen
 * @param {Settings} settings
 */
export function saveAddress(screen, settings) {
  const replaced = location.hash;
  const save = () => {
    saved = performance.now();
    if (location.hash === replaced) history.replaceState(null, '', addressOf(screen, settings));
  };
  clearTimeout(timer);
  const wait = saved + savePeriod - performance.now();
  if (wait > 0) timer = setTimeout(save, wait);
  else save();
}
