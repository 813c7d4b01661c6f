import { linkTo, SECTIONS, type Section } from './place.ts';
import { applyTheme, currentTheme, prefer, THEMES } from './preferences.ts';
import { LANGUAGE_NAMES, language, setLanguage, t } from './text/language.ts';
import { type Child, h } from './ui/dom.ts';
import { select } from './ui/fields.ts';
import { icon } from './ui/icons.ts';

interface TopBar {
  readonly section: Section;
  readonly folder: string | undefined;
  onLanguage(): void;
}

export function topBar({ section, folder, onLanguage }: TopBar): Child {
  const tab = (name: Section): Child =>
    h('a', { href: linkTo(name), 'aria-current': name === section && 'page', 'data-key': name }, t.sections[name]);

  const languages = select(Object.entries(LANGUAGE_NAMES), language, { 'aria-label': t.language, 'data-key': 'lang' });
  languages.onchange = () => {
    setLanguage(languages.value);
    onLanguage();
  };
  const themeNames = THEMES.map((theme) => [theme, t.themes[theme]] as const);
  const themes = select(themeNames, currentTheme(), { 'aria-label': t.theme, 'data-key': 'theme' });
  themes.onchange = () => {
    prefer('theme', themes.value);
    applyTheme();
  };

  return [
    h('span', { class: 'brand' }, h('span', { class: 'logo' }, icon('handoff')), 'Handoff Kit'),
    h('nav', { class: 'sections-nav', 'aria-label': t.navigation }, SECTIONS.map(tab)),
    h('span', { class: 'folder', title: folder }, folder && [icon('folder'), folder.split(/[\\/]/).at(-1) || folder]),
    h('span', { class: 'picker' }, icon('globe'), languages),
    h('span', { class: 'picker' }, icon('contrast'), themes),
  ];
}
