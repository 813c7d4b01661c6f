// The index of `find` only saves time: whatever befalls it, the answer is the one that a fresh index gives.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import fc from 'fast-check';
import { findByWords } from '../../tools/handoff/find/find.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { createProject } from '../handoff/project.ts';
import { FUZZ } from '../support/fuzz.ts';
import { anyChoices, damage, remember } from './damage.ts';
import { disksOf, PAGE_BYTES } from './disks.ts';
import { createKiller } from './killer.ts';
import { namesUnder } from './site.ts';

const WORDS = 'duplicate webhook';

function createFinder(t: TestContext) {
  const project = createProject(t);
  const tell = (id: string, text: string) => project.addSession(id, (log) => log.user(text));
  tell('about', 'Each webhook delivery is duplicated.');
  tell('aside', 'The queue could take a webhook one day.');
  const home = findHome(project.surroundings);
  const find = async (words = WORDS, file?: string) =>
    (await findByWords(home, { words, file, all: false, limit: 100, warn: assert.fail })).matches;
  return { ...project, tell, find, index: path.join(project.root, 'cache/find') };
}

test('after a killed find, the next one knows every session as it is now', async (t) => {
  const finder = createFinder(t);
  const killer = createKiller(t, finder);
  for (let round = 1; killer.hasKillsLeft(); round++) {
    const line = `The webhook of round ${round} was a duplicate.`;
    const passing = finder.tell(`round-${round}`, line);
    finder.tell('changing', line);
    if (killer.below(4) === 0) fs.rmSync(finder.index, { recursive: true, force: true });
    killer.attempt('handoff', ['find', WORDS]);

    const found = await finder.find();
    assert.deepEqual([found.length, found.filter((match) => match.line === line).length], [4, 2]);
    fs.rmSync(passing);
  }
  await finder.find();
  assert.deepEqual(
    namesUnder(finder.index).map((name) => name.split('~')[0]),
    ['aaaa', 'about', 'aside', 'changing', 'terms'],
  );
  killer.sayWhereKillsLanded();
});

test('a full or read-only disk changes no answer', async (t) => {
  const finder = createFinder(t);
  const disks = disksOf(t, finder);
  if (!disks) return;
  const command = ['handoff', 'find', WORDS, '--json'];
  const expected = await finder.find();
  const pagesNeeded = namesUnder(finder.root).length;
  const runs = Array.from(
    { length: pagesNeeded },
    (_, pages) => () => disks.withFreeBytes(pages * PAGE_BYTES, ...command),
  );
  for (const run of [...runs, () => disks.readOnly(...command)]) {
    fs.rmSync(path.dirname(finder.index), { recursive: true, force: true });
    const { status, stdout, stderr } = run();
    assert.deepEqual([status, stderr, stdout.trim()], [0, '', JSON.stringify(expected, null, 2)]);
    assert.deepEqual(await finder.find(), expected);
  }
});

test('no damage to the index changes an answer', async (t) => {
  const finder = createFinder(t);
  const expected = await finder.find();
  const [restore, names] = [remember(finder, finder.index), namesUnder(finder.index)];
  const property = fc.asyncProperty(anyChoices, async (below) => {
    restore();
    damage(path.join(finder.index, names[below(names.length)]), below);
    assert.deepEqual(await finder.find(), expected);
  });
  await fc.assert(property, { ...FUZZ, numRuns: Math.ceil(FUZZ.numRuns / 5) });
});

test('any question is answered from what was said, or is refused as bad usage', async (t) => {
  const finder = createFinder(t);
  const piece = fc.oneof(
    fc.constantFrom('webhook', 'tax', '"', '“', '\\', '(', '*', '.', '/', '\0', 'constructor', '__proto__', '税', ' '),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  const property = fc.asyncProperty(text, fc.option(text, { nil: undefined, freq: 2 }), async (words, file) => {
    const found = await finder.find(words, file).catch((error) => assert.equal(error.code, 'usage', error.stack));
    for (const { id, line } of found ?? []) {
      const log = fs.readFileSync(finder.source.replace('aaaa.jsonl', `${id}.jsonl`), 'utf8');
      assert.ok(log.includes(line), line);
    }
  });
  await fc.assert(property, { ...FUZZ, numRuns: Math.ceil(FUZZ.numRuns / 5) });
});
