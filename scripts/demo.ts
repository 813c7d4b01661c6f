// Hands off a made-up Claude Code session that met its usage limit, in a scratch home and store, and prints the brief.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const SESSION = '9f37378e-1e58-4ffa-96bb-11b5db0e917d';
const source = path.resolve('tests/fixtures/stopped-midway.jsonl');
const scratch = mkdtempSync(path.join(tmpdir(), 'handoff-kit-demo-'));

function handoff(...args: string[]): string {
  const env = { HOME: scratch, USERPROFILE: scratch, HANDOFFS_ROOT: path.join(scratch, 'store') };
  return execFileSync(process.execPath, [path.resolve('dist/handoff.cjs'), ...args], {
    cwd: scratch,
    env,
    encoding: 'utf8',
  });
}

try {
  handoff('build', '--source', source);
  process.stdout.write(`${handoff('show', SESSION)}\n`);
  process.stderr.write(handoff('verify', SESSION));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
