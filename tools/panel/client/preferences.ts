import { forThisBrowser } from './storage.ts';

export const THEMES = ['system', 'light', 'dark'] as const;

export type Theme = (typeof THEMES)[number];
type Preference = 'theme' | 'language' | 'layout' | 'reviewer';

export function preferred(name: Preference): string | undefined {
  return forThisBrowser.text(name);
}

export function prefer(name: Preference, value: string): void {
  forThisBrowser.putText(name, value);
}

export function currentTheme(): Theme {
  return THEMES.find((theme) => theme === preferred('theme')) ?? 'system';
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = currentTheme();
}
