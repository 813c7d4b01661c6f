// Which lines a `grep` lets through. Its pattern is someone else's, so it is never run: only its plain parts are looked for.
import type { Filter } from './filters.ts';

const MAX_PATTERN_LENGTH = 1000;

/** Whether the filter is sure to keep this line. */
export function letsThrough(filter: Filter, line: string): boolean {
  if (filter.keeps !== 'matching' && filter.keeps !== 'others') return false;
  if (filter.patterns.join().length > MAX_PATTERN_LENGTH) return false;
  const fold = (text: string): string => (filter.ignoresCase ? text.toLowerCase() : text);
  const alternatives = filter.patterns.flatMap((pattern) => alternativesOf(fold(pattern)));
  if (filter.keeps === 'matching')
    return alternatives.some((pattern) => isPlain(pattern) && occursIn(fold(line), pattern));
  return !alternatives.some((pattern) => occursIn(fold(line), plainStartOf(pattern)));
}

function plainStartOf(pattern: string): string {
  return pattern.replace(/(?<!\\)[.[{*+?].*|\\\w.*/, '');
}

function alternativesOf(pattern: string): string[] {
  const isAllAnchored = /^\^\\?\(/.test(pattern);
  const alternatives = pattern.replace(/^\^(?=\\?\()/, '').replace(/\\?[()]/g, '');
  return alternatives.split(/\\?\|/).map((alternative) => (isAllAnchored ? `^${alternative}` : alternative));
}

function isPlain(pattern: string): boolean {
  return pattern !== '' && !/(?<!\\)[[{*+?]|\\\w/.test(pattern);
}

function occursIn(line: string, pattern: string): boolean {
  const text = pattern.replace(/^\^|\$$|\\(?=\W)/g, '');
  if (pattern.endsWith('$')) return pattern.startsWith('^') ? line === text : line.endsWith(text);
  return pattern.startsWith('^') ? line.startsWith(text) : line.includes(text);
}
