// Light or dark: as the system says, until the user chooses.

const system = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;

/** A browser that blocks site data throws here. The choice then lasts as long as the page. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export const isDark = () => (root.dataset.theme ? root.dataset.theme === 'dark' : system.matches);

/** @param {() => void} changed */
export function watchTheme(changed) {
  root.dataset.theme = storage()?.getItem('theme') ?? '';
  system.addEventListener('change', changed);
}

export function toggleTheme() {
  const theme = isDark() ? 'light' : 'dark';
  // Choosing what the system says goes back to following it.
  root.dataset.theme = (theme === 'dark') === system.matches ? '' : theme;
  storage()?.setItem('theme', root.dataset.theme);
}
