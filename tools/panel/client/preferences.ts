export const THEMES = ['system', 'light', 'dark'] as const;

export type Theme = (typeof THEMES)[number];
type Preference = 'theme' | 'language';

const thisVisit = new Map<Preference, string>();

export function preferred(name: Preference): string | undefined {
  return thisVisit.get(name) ?? withStorage((storage) => storage.getItem(`handoff-kit.${name}`)) ?? undefined;
}

export function prefer(name: Preference, value: string): void {
  thisVisit.set(name, value);
  withStorage((storage) => storage.setItem(`handoff-kit.${name}`, value));
}

export function currentTheme(): Theme {
  return THEMES.find((theme) => theme === preferred('theme')) ?? 'system';
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = currentTheme();
}

/** A browser may be set to refuse storage. The choice then lasts until the page is closed. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
