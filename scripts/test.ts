// Runs every test file under the given paths (default: tests/). Node 20's runner takes no glob.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';

const SUITES_WITH_THEIR_OWN_COMMAND = new Set(['interop', 'package', 'releases', 'bench', 'fixtures', 'node_modules']);

const requested = process.argv.slice(2);
const files = (requested.length > 0 ? requested : ['tests']).flatMap(findTests);
if (files.length === 0) throw new Error(`No test file under ${requested.join(', ')}`);

const runnerOptions = ['--test', '--test-reporter=spec', `--test-concurrency=${availableParallelism()}`];
const run = spawnSync(process.execPath, ['--import=tsx', ...runnerOptions, ...files], { stdio: 'inherit' });
process.exitCode = run.status ?? 1;

function findTests(place: string): string[] {
  if (!statSync(place).isDirectory()) return place.endsWith('.test.ts') ? [place] : [];
  return readdirSync(place)
    .filter((name) => !SUITES_WITH_THEIR_OWN_COMMAND.has(name))
    .flatMap((name) => findTests(path.join(place, name)));
}
