import { byId } from './dom';

/** Follows the system until the button is pressed. */
export function setUpTheme(onChange: () => void): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const toggle = byId('theme');
  let isDark = system.matches;
  const apply = (dark: boolean) => {
    isDark = dark;
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
    toggle.textContent = dark ? 'Light' : 'Dark';
    onChange();
  };
  system.addEventListener('change', () => apply(system.matches));
  toggle.addEventListener('click', () => apply(!isDark));
  apply(isDark);
}
