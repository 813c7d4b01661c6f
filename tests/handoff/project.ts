import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { commandLine } from '../../tools/lib/text/wording.ts';
import { type ClaudeLog, claudeLog, jsonLines } from '../support/claude-log.ts';
import { commitFiles } from '../support/repository.ts';
import { executable, findSystemProgram, type RunOptions } from '../support/sandbox.ts';
import { createStore } from './store.ts';

export const GOAL = 'Add the tax helper, with types from @types/node.';
export const RULE = 'Never touch the public API.';

const DAY_MS = 24 * 60 * 60_000;
/** Later than any file or commit that a test makes, unless the test dates it `AFTER_THE_SESSIONS`. */
export const SESSION_TIME = new Date(Date.now() + DAY_MS).toISOString();
export const AFTER_THE_SESSIONS = new Date(Date.now() + 2 * DAY_MS);

export const NEEDS_SCRIPT = !(process.platform === 'linux' && findSystemProgram('script')) && 'needs script';

export const timesIn = (text: string, part: string) => text.split(part).length - 1;

export const driftIn = (prompt: string) => /^## Drift.*\n((?:.+\n)+)/m.exec(prompt)?.[1] ?? '';

export function ordinaryWork(log: ClaudeLog) {
  log.user(GOAL);
  log.edit('tax.js');
  log.user(RULE);
  log.todos(['Round the cents', 'pending']);
  log.bash('npm test', 1, '2 failing');
  log.say('The helper is in.');
}

/** A git repository in which Claude Code's session `aaaa` has been at work. */
export function createProject(t: TestContext, work: (log: ClaudeLog) => unknown = ordinaryWork) {
  const store = createStore(t);
  store.git(['init']);
  commitFiles(store, { 'tax.js': 'export {};\n' });
  const startsFile = path.join(store.folder, 'starts.jsonl');

  const project = {
    ...store,
    addSession(id: string, script: (log: ClaudeLog) => unknown, cwd = store.cwd) {
      const log = claudeLog(id, cwd);
      script(log);
      const text = jsonLines(log.rows.map((row) => ({ ...row, timestamp: SESSION_TIME })));
      return store.write(path.join(store.home, '.claude/projects/shop', `${id}.jsonl`), text);
    },
    /** Runs `handoff continue`, which must succeed. */
    carryOn: (...args: string[]) => store.succeed('continue', ...args),
    configure: (settings: object) =>
      store.write(path.join(store.home, '.config/handoff-kit/handoff.config.json'), JSON.stringify(settings)),

    /** Puts a stand-in for a harness on the PATH. It records how it was started, then runs `script`. */
    install(command: string, script = '') {
      const source = `#!/usr/bin/env node
        const fs = require('node:fs');
        const args = process.argv.slice(2);
        const stdin = args.includes('-p') || args.includes('-') ? fs.readFileSync(0, 'utf8') : undefined;
        const start = { args, stdin, env: process.env, cwd: process.cwd() };
        fs.appendFileSync(${JSON.stringify(startsFile)}, JSON.stringify(start) + '\\n');
        ${script}`;
      fs.writeFileSync(path.join(store.binFolder, command), source, { mode: 0o755 });
    },
    starts() {
      const lines = fs.existsSync(startsFile) ? fs.readFileSync(startsFile, 'utf8').trim().split('\n') : [];
      return lines.map((line) => JSON.parse(line));
    },

    /** Pastes a command into a shell in another folder, and gives what the stand-in saw. */
    paste(command: string) {
      const run = spawnSync('sh', ['-c', command], { cwd: store.home, env: store.env, encoding: 'utf8' });
      assert.equal(run.status, 0, run.stderr);
      return project.starts().at(-1);
    },

    /** Runs `handoff` on a pseudo-terminal, where `input` is typed. */
    onTerminal(args: string[], { input = '', env }: RunOptions = {}) {
      store.provide('script');
      const line = commandLine(['node', executable('handoff'), ...args]);
      const options = { cwd: store.cwd, env: { ...store.env, ...env }, input, encoding: 'utf8' } as const;
      const { status, stdout } = spawnSync('script', ['--quiet', '--return', '--command', line, '/dev/null'], options);
      return { status, screen: stdout.replaceAll('\r\n', '\n') };
    },
  };
  return { ...project, source: project.addSession('aaaa', work) };
}

export const claudeAnswers = (result: string, fields = {}) =>
  `console.log(${JSON.stringify(JSON.stringify({ type: 'result', result, session_id: 'bbbb', ...fields }))});`;

/** The file that a first message points at. */
export function promptBehind(args: string[]) {
  const file = /in the file @?(\S+prompt\.md)/.exec(args.join(' '))?.[1];
  assert.ok(file, args.join(' '));
  return fs.readFileSync(file, 'utf8');
}
