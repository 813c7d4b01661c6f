import { prefer, preferred } from '../preferences.ts';
import { english, type Texts } from './en.ts';
import { traditionalChinese } from './zh-hant.ts';

const TEXTS = { en: english, 'zh-Hant': traditionalChinese };

type Language = keyof typeof TEXTS;

export const LANGUAGE_NAMES: Readonly<Record<Language, string>> = { en: 'English', 'zh-Hant': '繁體中文' };

export let language: Language = closestTo(preferred('language') ?? navigator.language);

/** The page's words, in the language that is chosen. */
export let t: Texts = TEXTS[language];

export function setLanguage(tag: string): void {
  language = closestTo(tag);
  t = TEXTS[language];
  prefer('language', language);
}

function closestTo(tag: string): Language {
  return /^zh\b/i.test(tag) ? 'zh-Hant' : 'en';
}
