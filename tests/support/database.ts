import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { devNull } from 'node:os';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { findSystemProgram } from './sandbox.ts';

const sqlite3 = findSystemProgram('sqlite3');
const argumentsFor = (file: string) => ['-batch', '-bail', '-init', devNull, file];

/** Options for a test that makes its databases with the `sqlite3` program. */
export const needsSqlite3 = { skip: !sqlite3 && 'sqlite3 is not installed' };

/** Runs a script against a database, which is created if need be, and closes it. */
export function runSql(file: string, script: string) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const run = spawnSync(sqlite3 as string, argumentsFor(file), { input: script, encoding: 'utf8', env: {} });
  if (run.status !== 0) throw new Error(run.stderr);
}

/** Holds a database open as a running harness does, until the test ends or `kill` leaves its sidecars behind. */
export function holdOpen(test: TestContext, file: string) {
  const child = spawn(sqlite3 as string, argumentsFor(file), { stdio: ['pipe', 'pipe', 'inherit'], env: {} });
  const closed = once(child, 'close');
  const kill = async () => {
    child.kill('SIGKILL');
    await closed;
  };
  test.after(kill);
  const run = async (script: string) => {
    child.stdin.write(`${script}\nSELECT 'done';\n`);
    await once(child.stdout, 'data');
  };
  return { run, kill };
}

/** The hash of each file in a folder, to show that reading left it alone. */
export function fingerprint(folder: string) {
  const files = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  const hashOf = (name: string) => createHash('sha256').update(fs.readFileSync(path.join(folder, name)));
  return Object.fromEntries(files.map(({ name }) => [name, hashOf(name).digest('hex')]));
}
