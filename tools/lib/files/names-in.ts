import { readdirSync } from 'node:fs';
import { unlessMissing } from '../errors/errors.ts';

/** The names in a folder, or none where it is not there. */
export function namesIn(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}
