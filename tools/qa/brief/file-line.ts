import type { ChangedFile } from '../evidence/evidence.ts';
import { quotePlace } from '../quote.ts';

/** `src/a.js (renamed from a.js, +3 -1)`. */
export function describeFile(changed: ChangedFile, further: readonly string[] = []): string {
  const { file, previousFile, status, linesAdded, linesRemoved, modeChange } = changed;
  const notes = [
    previousFile ? `renamed from ${quotePlace(previousFile)}` : status !== 'modified' && status,
    linesAdded + linesRemoved > 0 && `+${linesAdded} -${linesRemoved}`,
    modeChange && `mode ${modeChange}`,
    ...further,
  ];
  return `${quotePlace(file)} (${notes.filter(Boolean).join(', ') || status})`;
}
