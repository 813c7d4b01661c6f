import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { type ClaudeLog, claudeLog, jsonLines } from '../support/claude-log.ts';
import { createSandbox, type RunOptions } from '../support/sandbox.ts';

export const FOUR_FILES = ['HANDOFF.md', 'handoff.json', 'manifest.json', 'timeline.jsonl'];

/** Built at run time, so that no scanner takes this file for a leak. */
export const FAKE_KEY = ['sk', 'ant', 'api03', 'FAKE'.repeat(12)].join('-');

/** A sandbox, with the `handoff` executable at hand. */
export function createStore(test: Pick<TestContext, 'after'>) {
  const sandbox = createSandbox(test);
  const handoff = (args: string[], options?: RunOptions) => sandbox.run('handoff', args, options);
  const succeed = (...args: string[]) => {
    const run = handoff(args);
    assert.equal(run.status, 0, run.stderr + run.stdout);
    return run;
  };
  const build = (content: string | Buffer, ...flags: string[]) =>
    succeed('build', '--json', '--source', sandbox.write('session.jsonl', content), ...flags).json();
  return {
    ...sandbox,
    handoff,
    succeed,
    build,
    payload: (id: string) => succeed('show', id, '--json').json(),
    turns: (id: string) => succeed('show', id, '--turns', '1..', '--json').json(),
    /** Builds a Claude Code session, and reads back what was stored. */
    handOff(script: (log: ClaudeLog) => void, ...flags: string[]) {
      const log = claudeLog();
      script(log);
      const { folder, id } = build(log.text(), ...flags);
      const read = (name: string) => fs.readFileSync(path.join(folder, name), 'utf8');
      return { id, folder, brief: read('HANDOFF.md'), payload: JSON.parse(read('handoff.json')) };
    },
  };
}

/** Canonical JSONL in which the user and the agent speak in turn. */
export const dialogue = (...texts: string[]) =>
  jsonLines(texts.map((text, index) => ({ session: 's1', role: index % 2 === 0 ? 'user' : 'assistant', text })));

export const textsOf = (list: { text: string }[]) => list.map(({ text }) => text);

/** Every file under a folder, with its content and the time that it was written. */
export function snapshot(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true }) as string[];
  return names.sort().map((name) => {
    const stats = fs.statSync(path.join(folder, name));
    return {
      name,
      writtenAt: stats.mtimeMs,
      content: stats.isFile() ? fs.readFileSync(path.join(folder, name), 'latin1') : '',
    };
  });
}
