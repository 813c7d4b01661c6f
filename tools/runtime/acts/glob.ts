import fs from 'node:fs';
import path from 'node:path';
import { matchesWildcard } from '../policy/wildcard.ts';

const MAX_MATCHES = 500;

export function hasWildcard(text: string): boolean {
  return /[*?[]/.test(text);
}

/** The existing paths that an absolute shell pattern could match. `[…]` is taken for any character. */
export function expandGlob(pattern: string): string[] {
  const { root } = path.parse(pattern);
  let matches = [root];
  for (const segment of pattern.slice(root.length).split('/')) {
    const candidatesIn = (folder: string): string[] =>
      hasWildcard(segment) ? matchingNames(folder, segment) : [segment];
    matches = matches
      .flatMap((folder) => candidatesIn(folder).map((name) => `${folder}/${name}`))
      .slice(0, MAX_MATCHES);
  }
  return matches;
}

function matchingNames(folder: string, segment: string): string[] {
  const pattern = segment.replace(/\[[^\][]+\]/g, '?');
  try {
    const visible = fs.readdirSync(folder).filter((name) => !name.startsWith('.') || segment.startsWith('.'));
    return visible.filter((name) => matchesWildcard(name, pattern));
  } catch {
    // The shell would find nothing there either.
    return [];
  }
}
