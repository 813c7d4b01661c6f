import fs from 'node:fs';
import { unlessMissing } from '../../lib/errors/errors.ts';

/** The name under which a harness files the sessions of a folder: its process's own, which has no links in it. */
export function realFolder(folder: string): string {
  return unlessMissing(() => fs.realpathSync(folder)) ?? folder;
}
