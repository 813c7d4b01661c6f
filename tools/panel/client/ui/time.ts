import { language, t } from '../text/language.ts';
import { h } from './dom.ts';

const UNITS = [
  ['year', 365 * 86_400_000],
  ['month', 30 * 86_400_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export function relativeTime(isoTime: string): HTMLElement {
  return h('time', { class: 'relative', datetime: isoTime, title: exactTime(isoTime) }, ago(isoTime));
}

export function exactTime(isoTime: string): string {
  return new Date(isoTime).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'medium' });
}

export function updateRelativeTimes(): void {
  for (const time of document.querySelectorAll<HTMLTimeElement>('time.relative')) time.textContent = ago(time.dateTime);
}

function ago(isoTime: string): string {
  const elapsed = Date.now() - Date.parse(isoTime);
  const [unit, length] = UNITS.find(([, milliseconds]) => elapsed >= milliseconds) ?? [];
  if (!unit) return t.justNow;
  return new Intl.RelativeTimeFormat(language, { style: 'short' }).format(-Math.floor(elapsed / length), unit);
}
