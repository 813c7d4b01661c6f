import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { repairHandoff } from '../../tools/handoff/repair/repair.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { repairReview } from '../../tools/review/repair/repair.ts';
import { readReview } from '../../tools/review/store/read.ts';
import { damage, remember } from './damage.ts';
import { createKiller } from './killer.ts';
import { seededChoice } from './seeded-choice.ts';
import { createSite, namesUnder, numbered } from './site.ts';

const RUNS = Math.ceil(Number(process.env.FUZZ_RUNS ?? 500) / 10);
const TURNS = numbered('Turn', 8);

function withHandoff(t) {
  const site = createSite(t);
  const build = site.buildOf(TURNS);
  site.succeed('handoff', ...build);
  return { site, folder: site.handoff().folder, source: build[2] };
}

function withReview(t) {
  const site = createSite(t);
  site.makeChange();
  const review = (...args: string[]) => site.succeed('handoff-review', '--json', ...args).json();
  const { id } = review('start', '--as', 'dev');
  review('note', '--as', 'dev', '--scope', 'evidence', 'Seen');
  const { findings } = review('fail', '--as', 'rev', '--issue', 'Wrong');
  site.write('cart.py', 'total = 2\n');
  review('revision', '--as', 'dev', '--resolve', findings[0].id);
  review('pass', '--as', 'rev');
  const folder = path.join(
    site.root,
    namesUnder(site.root).find((name) => name.endsWith(id)),
  );
  return { site, id, folder };
}

const keptCopiesOf = (folder: string, name: string) =>
  namesUnder(folder)
    .filter((kept) => new RegExp(`^damaged/\\d[^/]*/${name}$`).test(kept))
    .map((kept) => fs.readFileSync(path.join(folder, kept), 'utf8'));

test('after any damage to a handoff, each turn is as it was or is declared lost, and the source brings all back', async (t) => {
  const { site, folder, source } = withHandoff(t);
  const [restore, below, home] = [remember(site, folder), seededChoice(t.name), findHome(site.surroundings)];
  const moved = `${source}.moved`;
  fs.renameSync(source, moved);
  for (let run = 0; run < RUNS; run++) {
    restore();
    const names = ['timeline.jsonl', 'manifest.json', 'handoff.json'].filter((_, index) => below(index + 2) === 0);
    for (const name of names) damage(path.join(folder, name), below);
    const refusal = await repairHandoff(home, 's1', { warn: assert.fail }).then(
      () => undefined,
      (error) => error,
    );
    if (refusal) assert.match(refusal.message, /Nothing of s1 is left/, `run ${run}: ${refusal.stack}`);
    else {
      const { stored, timeline } = site.handoff();
      const { missing = [], unproven = [], isEndUnknown = false } = timeline.loss ?? {};
      for (const [index, text] of TURNS.entries()) {
        const isDeclared = [...missing, ...unproven].some(([first, last]) => index + 1 >= first && index + 1 <= last);
        const isPastTheEnd = isEndUnknown && index + 1 >= stored.length;
        if (!isDeclared && !isPastTheEnd) assert.equal(stored[index]?.text, text, `run ${run}`);
      }
    }
    await repairHandoff(home, 's1', { source: moved, warn: assert.fail });
    const { live, timeline } = site.handoff();
    assert.deepEqual(live, TURNS, `run ${run}`);
    assert.ok(!timeline.loss?.isInConversation, `run ${run}`);
  }
});

test('after any damage to a review, each verdict is on the tree that it judged, and a loss is declared', (t) => {
  const { site, folder } = withReview(t);
  const [restore, below, home] = [remember(site, folder), seededChoice(t.name), findHome(site.surroundings)];
  const verdicts = ({ earlierRounds, current }) => [...earlierRounds, current].flatMap(({ verdict }) => verdict ?? []);
  const given = verdicts(readReview(folder).review);
  for (let run = 0; run < RUNS; run++) {
    restore();
    for (const name of [['events.jsonl'], ['head.json'], ['events.jsonl', 'head.json']][below(3)])
      damage(path.join(folder, name), below);
    if (repairReview({ home, folder, actor: 'dev' }).outcome === 'set-aside') continue;
    const { review } = readReview(folder);
    const left = verdicts(review);
    assert.deepEqual(left, given.slice(0, left.length), `run ${run}`);
    const [{ lostEvents, isEndUnknown }] = review.repairs;
    assert.ok(left.length === given.length || lostEvents > 0 || isEndUnknown, `run ${run}`);
  }
});

for (const lost of [[], ['manifest.json']]) {
  test(`a killed repair of a handoff that has lost ${lost[0] ?? 'a turn'} is finished by the next`, (t) => {
    const { site, folder, source } = withHandoff(t);
    const killer = createKiller(t, site);
    const timeline = path.join(folder, 'timeline.jsonl');
    const damaged = fs.readFileSync(timeline, 'utf8').replace('Turn 3', 'Turn ?');
    fs.writeFileSync(timeline, damaged);
    for (const name of [source, ...lost]) fs.rmSync(path.resolve(folder, name));
    const restore = remember(site, folder);
    while (killer.hasKillsLeft()) {
      restore();
      killer.attempt('handoff', ['repair', 's1']);
      site.succeed('handoff', 'repair', 's1');
      const { live, timeline } = site.handoff();
      assert.deepEqual([live.slice(3, 8), timeline.loss.missing], [TURNS.slice(3), [[3, 3]]]);
      assert.ok(keptCopiesOf(folder, 'timeline.jsonl').includes(damaged));
    }
    killer.sayWhereKillsLanded();
  });
}

test('a killed repair of a review is finished by the next', (t) => {
  const { site, id, folder } = withReview(t);
  const killer = createKiller(t, site);
  const ledger = path.join(folder, 'events.jsonl');
  const damaged = fs.readFileSync(ledger, 'utf8').replace('"Seen"', '"Said"');
  fs.writeFileSync(ledger, damaged);
  const restore = remember(site, folder);
  while (killer.hasKillsLeft()) {
    restore();
    killer.attempt('handoff-review', ['repair', id, '--as', 'dev']);
    site.succeed('handoff-review', 'repair', id, '--as', 'dev');
    const { status, repairs } = readReview(folder).review;
    assert.deepEqual([status, repairs.map(({ lostEvents }) => lostEvents)], ['awaiting_documentation', [1]]);
    assert.ok(keptCopiesOf(folder, 'events.jsonl').includes(damaged));
  }
  killer.sayWhereKillsLanded();
});
