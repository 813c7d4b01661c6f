import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { sha256 } from '../../tools/lib/seal/sha256.ts';
import { executable } from '../support/sandbox.ts';
import { createMachine, SKILL } from './machine.ts';

const COPY = `.claude/skills/${SKILL}`;

test('verify names each file that differs, and update cures what is no edit', (t) => {
  const { at, read, write, kit, expect } = createMachine(t);
  assert.match(expect(1, ['verify']).stdout, /not installed/);
  kit('--harness', 'claude', '--hooks');
  fs.rmSync(at(COPY, 'templates/brief.md'));
  fs.chmodSync(at(COPY, 'bin/handoff'), 0o644);
  write('.claude/settings.json', '{}');
  const license = read(COPY, 'LICENSE');
  write(`${COPY}/LICENSE`, license.replaceAll('\n', '\r\n'));

  const { stdout } = expect(1, ['verify']);

  const faults = [
    /brief\.md is missing/,
    /handoff does not run: exit 126/,
    /Stop hook is missing/,
    /LICENSE: only its line/,
  ];
  for (const fault of faults) assert.match(stdout, fault);
  write(`${COPY}/LICENSE`, license);
  kit('update');
  assert.match(kit('verify').stdout, /^PASS skill.*\nPASS hooks.*\n$/);
});

test('verify runs the copy, so a broken program fails although its hash is on record', (t) => {
  const { write, readJson, kit, expect } = createMachine(t);
  kit('--harness', 'claude');
  const [record, broken] = [readJson(COPY, 'install-record.json'), 'throw new Error("Broken");'];
  write(`${COPY}/dist/qa.cjs`, broken);
  record.files['dist/qa.cjs'] = sha256(broken);
  write(`${COPY}/install-record.json`, JSON.stringify(record));
  assert.match(expect(1, ['verify']).stdout, /handoff-qa does not run: exit 1 \(Error: Broken\)/);
});

test('a hook survives an upgrade of Node with no PATH; with no Node at all, doctor reports exit 127', (t) => {
  const { sandbox, at, readJson, shell, kit, expect } = createMachine(t);
  const node = at('Cellar/node/20.1.0/bin/node');
  fs.mkdirSync(path.dirname(node), { recursive: true });
  fs.copyFileSync(process.execPath, node, fs.constants.COPYFILE_FICLONE);
  // Some builds of Node load shared libraries from beside their bin folder.
  fs.symlinkSync(path.resolve(process.execPath, '../../lib'), at('Cellar/node/20.1.0/lib'));
  fs.rmSync(path.join(sandbox.binFolder, 'node'));
  assert.equal(shell(`${node} ${executable('handoff-kit')} --harness claude --hooks`).status, 0);
  const { command } = readJson('.claude/settings.json').hooks.Stop[0].hooks[0];

  fs.renameSync(at('Cellar/node/20.1.0'), at('Cellar/node/22.3.0'));
  assert.equal(shell(command, { input: '{}', env: { PATH: '' } }).status, 0);

  fs.rmSync(at('Cellar'), { recursive: true });
  assert.match(expect(1, ['doctor']).stdout, /Stop hook fails: exit 127.*cannot find Node/);
  kit('update');
  assert.equal(shell(command, { input: '{}' }).status, 0);
});

test('doctor shows installs, hooks and capabilities, and what is worth knowing', (t) => {
  const { sandbox, at, write, kit, expect, release } = createMachine(t);
  release('0.0.1').kit('--harness', 'codex', '--hooks');
  fs.mkdirSync(at('.gemini'));
  sandbox.run('handoff', ['config', 'set', 'autoCapture', 'false']);

  const { stdout } = kit('doctor');

  const facts = [
    /PASS skill.*0\.0\.1; Codex/,
    /PASS hooks.*Stop/,
    /Working: .*git/,
    /Optional, and not installed: .*codex/,
  ];
  const notes = [/handoff-kit update/, /not installed for Gemini CLI/, /trust it/, /autoCapture is off/];
  for (const fact of [...facts, ...notes]) assert.match(stdout, fact);
  assert.doesNotMatch(stdout, /unhealthy/);
  write('.config/handoff-kit/handoff.config.json', '{"maxRounds": "three"}');
  assert.match(expect(1, ['doctor']).stdout, /FAIL.*maxRounds/);
});

test("doctor runs a project's copy and hooks only when the project is named", (t) => {
  const { sandbox, kit, expect } = createMachine(t);
  kit('--project', '--harness', 'claude', '--guard');
  sandbox.write(`${COPY}/bin/handoff-runtime`, '#!/bin/sh\n: > ran\n');
  const hasRun = () => fs.existsSync(path.join(sandbox.cwd, 'ran'));
  assert.match(expect(1, ['doctor']).stdout, /not run.*\n.*bin\/handoff-runtime differs/);
  assert.equal(hasRun(), false);
  expect(1, ['doctor', '--project']);
  assert.equal(hasRun(), true);
});

test('a launcher runs through a link to it', (t) => {
  const { sandbox, at, shell, kit } = createMachine(t);
  kit('--harness', 'claude');
  fs.symlinkSync(path.relative(sandbox.binFolder, at(COPY, 'bin/handoff')), path.join(sandbox.binFolder, 'handoff'));
  assert.equal(shell('handoff --version').stdout, kit('--version').stdout);
});

test("a folder in a file's place is named, and kept like an edit", (t) => {
  const { at, read, write, kit, expect } = createMachine(t);
  kit('--harness', 'claude');
  fs.rmSync(at(COPY, 'LICENSE'));
  write(`${COPY}/LICENSE/mine.txt`, 'Mine');
  assert.match(expect(1, ['verify']).stdout, /LICENSE is a folder/);
  assert.match(kit('remove', '--force').stdout, /Kept.*\n.*LICENSE/);
  assert.equal(read(COPY, 'LICENSE/mine.txt'), 'Mine');
});

test('going back to an older release is said', (t) => {
  const { kit, release } = createMachine(t);
  release('0.0.9').kit('--harness', 'claude');
  assert.equal(kit('update').stderr, '');
  release('100.0.0').kit('update');
  assert.match(kit('install', '--dry-run').stderr, /replaces the newer 100\.0\.0/);
});

test('verify greets the MCP server, and names an entry that is missing, stale or not on record', (t) => {
  const { at, read, write, kit, expect } = createMachine(t);
  kit('--harness', 'claude,codex', '--mcp');
  assert.match(kit('verify').stdout, /PASS MCP server \S+\.claude\.json \(handshake\)/);

  write('.claude.json', '{}');
  write('.codex/config.toml', read('.codex/config.toml').replace('"HANDOFFS_ROOT", ', ''));
  assert.match(expect(1, ['verify']).stdout, /The server is missing.*lacks a setting/s);
  kit('update');

  write(`${COPY}/bin/handoff`, '#!/bin/sh\necho Hello\n');
  const { mcp } = JSON.parse(expect(1, ['doctor', '--json']).stdout);
  assert.match(mcp[0].faults[0].problem, /does not answer the handshake/);
  assert.deepEqual([mcp[1].ran, mcp[1].faults], [true, []]);

  fs.rmSync(at(COPY), { recursive: true });
  assert.match(expect(1, ['verify']).stdout, /No copy here has the server on record/);
  kit('remove', '--mcp', '--harness', 'claude');
  kit('verify');
});

test("doctor starts a project's MCP server only when the project is named", (t) => {
  const { sandbox, kit } = createMachine(t);
  kit('--project', '--harness', 'claude', '--mcp');
  const checks = (...flags: string[]) =>
    JSON.parse(sandbox.run('handoff-kit', ['doctor', '--json', ...flags]).stdout).mcp.map(({ ran, faults }) => [
      ran,
      faults,
    ]);
  assert.deepEqual([checks(), checks('--project')], [[[false, []]], [[true, []]]]);
});
