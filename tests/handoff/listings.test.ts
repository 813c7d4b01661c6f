import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { writeSealed } from '../../tools/lib/seal/seal.ts';
import { jsonLines } from '../support/claude-log.ts';
import { createStore, dialogue } from './store.ts';

test('no stored field can add a row', (t) => {
  const store = createStore(t);
  const forging = (name: string) => `${name}\nforged\rforged\u2028forged`;
  const content = jsonLines([{ session: forging('s1'), harness: forging('mine'), role: 'user', text: 'The goal' }]);
  const flags = ['--source', store.write('session.jsonl', content), '--project', forging('p')];
  const printed = (...args: string[]) => store.handoff(args).stdout;
  const outputs = [printed('build', ...flags), printed('list'), printed('search', 'goal'), printed('gate', 's1')];
  fs.rmSync(path.join(store.succeed('list', '--json').json()[0].folder, 'HANDOFF.md'));
  outputs.push(printed('verify', '--all'), printed('doctor'), printed('repair', 's1'));
  outputs.push(printed('retitle', 's1', 'T'), printed('rename', 's1', forging('q')), printed('remove', 's1'));
  for (const output of outputs) {
    assert.match(output, /forged/);
    assert.doesNotMatch(output, /^forged/m);
  }
});

test('in a large store too, list sees a manifest that was replaced from outside', async (t) => {
  const store = createStore(t);
  const { folder } = store.build(dialogue('The goal'));
  const file = path.join(folder, 'manifest.json');
  for (let copy = 0; copy < 501; copy++) fs.cpSync(file, path.join(`${folder}-${copy}`, 'manifest.json'));
  await setTimeout(150);
  store.succeed('list');
  const manifest = JSON.parse(fs.readFileSync(file, 'utf8'));
  writeSealed(file, manifest, { ...manifest, title: 'A new title' });
  assert.match(store.succeed('list').stdout, /A new title/);
});
