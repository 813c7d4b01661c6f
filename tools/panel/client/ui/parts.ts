import { refusalOf } from '../api.ts';
import { inPageTerms } from '../text/controls.ts';
import { t } from '../text/language.ts';
import { type Attributes, type Child, h } from './dom.ts';
import { type IconName, icon } from './icons.ts';

export type Tone = 'neutral' | 'info' | 'good' | 'warn' | 'bad';

const NOTICE_ICONS: Readonly<Record<Tone, IconName>> = {
  neutral: 'info',
  info: 'info',
  good: 'passed',
  warn: 'warning',
  bad: 'failed',
};

export function button(label: Child, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = h('button', { type: 'button', class: 'button', ...attributes }, label);
  element.onclick = onClick;
  return element;
}

export function iconButton(name: IconName, label: string, onClick: () => void): HTMLButtonElement {
  return button(icon(name), onClick, { class: 'button square', 'aria-label': label, title: label, 'data-key': name });
}

export function badge(text: string, tone: Tone = 'neutral'): HTMLElement {
  return h('span', { class: `badge ${tone}` }, text);
}

export function card(title: Child, ...content: Child[]): HTMLElement {
  return h('section', { class: 'card' }, h('h2', {}, title), content);
}

/** Opens in place. `key` lets it stay as the reader left it when the page updates. */
export function fold(key: string, summary: Child, content: Child, attributes: Attributes = {}): HTMLDetailsElement {
  const heading = h('summary', { 'data-key': `${key} summary` }, icon('next'), summary);
  return h('details', { class: 'fold', 'data-key': key, ...attributes }, heading, content);
}

/** Rows with no value are left out. */
export function facts(rows: readonly (readonly [string, Child])[]): HTMLElement {
  const given = rows.filter(([, value]) => value);
  return h(
    'dl',
    { class: 'facts' },
    given.map(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]),
  );
}

export function notice(tone: Tone, title: string, detail?: Child, action?: Child): HTMLElement {
  const text = h('div', { class: 'grow' }, h('strong', {}, title), detail && h('p', {}, detail));
  return h(
    'div',
    { class: `notice ${tone}`, role: tone === 'bad' ? 'alert' : 'status' },
    icon(NOTICE_ICONS[tone]),
    text,
    action,
  );
}

/** The heading is in the reader's language; the cause is the server's own sentence, unless the page has one. */
export function errorNotice(error: unknown, action?: Child): HTMLElement {
  const { code, message, reason = '' } = refusalOf(error);
  const ownWords: Readonly<Record<string, string>> = t.reasons;
  return notice(
    'bad',
    t.failures[code],
    code === 'OFFLINE' ? t.offlineHint : (ownWords[reason] ?? inPageTerms(message)),
    action,
  );
}

export function warningsNotice(warnings: readonly string[]): Child {
  return warnings.length > 0 && notice('warn', t.warnings(warnings.length), warnings.map(inPageTerms).join('\n'));
}

export function emptyState(picture: IconName, title: string, hint?: string, action?: Child): HTMLElement {
  return h('div', { class: 'empty' }, icon(picture), h('strong', {}, title), hint && h('p', {}, hint), action);
}

export function loadingState(text: string = t.loading): HTMLElement {
  return h('div', { class: 'loading', role: 'status' }, h('span', { class: 'spinner' }), text);
}

export function lineCounts({ linesAdded, linesRemoved }: { linesAdded: number; linesRemoved: number }): Child {
  const [added, removed] = [h('ins', {}, `+${linesAdded}`), h('del', {}, `−${linesRemoved}`)];
  return linesAdded + linesRemoved > 0 && h('span', { class: 'line-counts' }, added, removed);
}
