import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { repositoryRoot } from '../support/sandbox.ts';

/** The test files whose source matches, as paths from the top of the repository. */
export function testFilesWith(pattern: RegExp) {
  const find = (folder: string): string[] =>
    fs.readdirSync(path.join(repositoryRoot, folder), { withFileTypes: true }).flatMap((entry) => {
      const place = path.join(folder, entry.name);
      if (entry.isDirectory()) return entry.name === 'interop' ? [] : find(place);
      return place.endsWith('.test.ts') ? [place] : [];
    });
  return find('tests').filter((file) => pattern.test(fs.readFileSync(path.join(repositoryRoot, file), 'utf8')));
}

/** Runs them as `npm test` would, and exits as that does. The caller's own environment outranks the defaults. */
export function runTests(places: string[], defaults: Record<string, string>) {
  const env = { ...defaults, ...process.env };
  const settings = Object.keys(defaults).map((name) => `${name}=${env[name]}`);
  console.log(`To repeat this run, set ${settings.join(' ')}`);
  const args = ['--import=tsx', 'scripts/test.ts', ...places];
  process.exitCode = spawnSync(process.execPath, args, { cwd: repositoryRoot, env, stdio: 'inherit' }).status ?? 1;
}
