// Light or dark: as the system says, until the user chooses.

const system = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;

export const isDark = () => (root.dataset.theme ? root.dataset.theme === 'dark' : system.matches);

/** @param {() => void} changed */
export function watchTheme(changed) {
  root.dataset.theme = localStorage.getItem('theme') ?? '';
  system.addEventListener('change', changed);
}

export function toggleTheme() {
  const theme = isDark() ? 'light' : 'dark';
  // Choosing what the system says goes back to following it.
  root.dataset.theme = (theme === 'dark') === system.matches ? '' : theme;
  localStorage.setItem('theme', root.dataset.theme);
}
