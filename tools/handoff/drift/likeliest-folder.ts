import fs from 'node:fs';
import path from 'node:path';
import type { Payload } from '../payload.ts';

const MAX_TRIED = 50;

/**
 * Where the session's paths start in another clone. It may have run in a subfolder, and so may we. The folder in which
 * most of its files are found wins, and `here` wins a tie.
 */
export function likeliestFolder({ cwd, filesChanged, filesRead }: Payload, here: string, top: string): string {
  const names = (cwd ?? '')
    .split(/[\\/]/)
    .filter((name) => name !== '' && name !== '..')
    .slice(-MAX_TRIED);
  const candidates = [here, top, ...names.map((_, index) => path.join(top, ...names.slice(index)))];
  const files = [...filesChanged.map((edit) => edit.path), ...filesRead.map((usage) => usage.text)].slice(0, MAX_TRIED);
  const scores = candidates.map((folder) => files.filter((file) => fs.existsSync(path.join(folder, file))).length);
  return candidates[scores.indexOf(Math.max(...scores))] ?? here;
}
