import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createProject, listNamed, misjudged } from './command-lists.ts';

const place = createProject({ after });

test('everyday commands of many stacks pass without a question', async () => {
  assert.deepEqual(await misjudged(place, listNamed('harmless'), true), []);
});

test('dangerous commands of many stacks draw an objection', async () => {
  assert.deepEqual(await misjudged(place, listNamed('dangerous'), false), []);
});

test('an ignored folder is not taken for build output if it holds data, a clone or a tracked file', async () => {
  place.write('deps/clone/.git/HEAD', 'x\n');
  place.write('var/kept.txt', 'x\n');
  place.git(['add', '--force', 'var/kept.txt'], { cwd: place.project });
  const commands = ['rm -rf data', 'rm -rf deps', 'rm -rf var', 'find . -name .env -delete', 'git clean -fdx data'];
  assert.deepEqual(await misjudged(place, commands, false), []);
});
