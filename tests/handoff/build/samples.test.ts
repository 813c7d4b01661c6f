// Stores that the real harnesses wrote against a scripted model, each with what a reader must find in it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { copySampleStore } from '../../support/sample-store.ts';
import { findSystemProgram, fixture } from '../../support/sandbox.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import { createStore, snapshot, textsOf } from '../store.ts';

const PROGRAMS_NEEDED = { zstd: /\.zstd?$/, sqlite3: /\.(?:db|vscdb|sqlite3?)$/ };

for (const name of fs.readdirSync(fixture('stores'))) {
  const files = fs.readdirSync(fixture('stores', name), { recursive: true }) as string[];
  const [missing] =
    Object.entries(PROGRAMS_NEEDED).find(
      ([program, needs]) => files.some((file) => needs.test(file)) && !findSystemProgram(program),
    ) ?? [];
  const skip = missing !== undefined && `needs ${missing}`;

  test(`the ${name} sample gives what is expected of it`, { skip }, (t) => {
    const store = createStore(t);
    store.provide('zstd');
    store.provide('sqlite3');
    copySampleStore(name, store.home);
    const expected = JSON.parse(fs.readFileSync(path.join(store.home, 'expected.json'), 'utf8'));
    const sessions = expected.sessions ?? [expected];
    const stored = () => snapshot(store.home).filter((file) => file.content !== '' && !file.name.endsWith('-shm'));
    const before = stored();

    const listed = store.succeed('sessions', '--all', '--json').json();
    assert.deepEqual(listed.map(({ id }) => id).sort(), sessions.map(({ id }) => id).sort());
    assert.equal(store.succeed('capture', '--all', '--json').json().built.length, sessions.length);
    store.succeed('verify', '--all');
    assert.deepEqual(stored(), before);

    for (const session of sessions) {
      const { folder } = store
        .succeed('list', '--json')
        .json()
        .find(({ id }) => id === session.id);
      const payload = JSON.parse(fs.readFileSync(path.join(folder, 'handoff.json'), 'utf8'));
      assertFitsSchema('handoff', payload);
      assertPayload(payload, session);
      assert.equal(payload.harness, name.replace(/-[\d.]+$/, ''));
      const { title, ending } = listed.find(({ id }) => id === session.id);
      assert.equal(ending, payload.ending, session.id);
      assert.equal(title, session.title ?? title);
    }
  });
}

function assertPayload(payload, expected) {
  const commandsOf = (commands) => commands.map(({ command, exitCode }) => ({ command, exitCode }));
  const [subagent] = payload.subagents;
  const found = {
    prompts: textsOf(payload.prompts),
    finalText: payload.finalText,
    finalAssistantText: payload.finalText,
    filesChanged: payload.filesChanged.map((file) => file.path),
    commands: commandsOf(payload.commands),
    openTodos: textsOf(payload.todos.filter(({ status }) => status !== 'completed')),
    slashCommands: textsOf(payload.slashCommands),
    userShellCommands: textsOf(payload.userShellCommands),
    title: payload.title,
    ending: payload.ending,
    forkOf: payload.forkedFrom,
  };
  for (const [key, value] of Object.entries(found)) {
    if (key in expected) assert.deepEqual(value, expected[key], `${key} of ${expected.id}`);
  }
  assert.equal(payload.goal, expected.prompts[0]);
  assert.deepEqual(textsOf(payload.unanswered), expected.unanswered ?? []);
  assert.ok(
    payload.summary?.text.includes(expected.compactionSummaryContains ?? '') ?? !expected.compactionSummaryContains,
  );
  assert.deepEqual(
    subagent && [subagent.finalText, subagent.commands],
    expected.subagent && [expected.subagent.finalText, expected.subagent.commands],
  );
}
