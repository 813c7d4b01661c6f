import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { currentPayload } from '../../tools/handoff/build/current-payload.ts';
import { importArchive } from '../../tools/handoff/exchange/import/import-archive.ts';
import { overridesSetHere } from '../../tools/handoff/store/arrival.ts';
import { handoffFolders } from '../../tools/handoff/store/catalog.ts';
import { withView } from '../../tools/handoff/store/view.ts';
import { KitError } from '../../tools/lib/errors/errors.ts';
import { bufferSource } from '../../tools/lib/files/byte-source.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { createColleagues, entriesOf, forged, RATE, read } from '../handoff/exchange/colleagues.ts';
import { FUZZ } from '../support/fuzz.ts';
import { contentsOf } from '../support/repository.ts';
import { remember } from './damage.ts';
import { disksOf, untilItFits } from './disks.ts';
import { createKiller } from './killer.ts';
import { createSite, numbered } from './site.ts';

test('a killed export leaves the old archive or a whole new one', (t) => {
  const { sender, receiver, archive } = createColleagues(t);
  const killer = createKiller(t, sender);
  while (killer.hasKillsLeft()) {
    fs.writeFileSync(archive, 'old');
    const acknowledged = killer.attempt('handoff', ['export', 'aaaa', '-o', archive, '--with-changes']);
    if (acknowledged || read(archive) !== 'old') receiver.succeed('import', archive);
  }
  killer.sayWhereKillsLanded();
});

test('a killed import leaves the old revision or the new, and never one that passes for ours', (t) => {
  const [theirs, ours] = [createSite(t), createSite(t)];
  const killer = createKiller(t, ours);
  const archive = path.join(theirs.folder, 'work.tar.gz');
  for (let count = 1; killer.hasKillsLeft(); count++) {
    const [old, next] = [ours.handoff()?.live, numbered('Turn', count)];
    theirs.succeed('handoff', ...theirs.buildOf(next));
    theirs.succeed('handoff', 'export', 's1', '-o', archive);
    const acknowledged = killer.attempt('handoff', ['import', archive]);
    const found = ours.handoff();
    if (acknowledged || found?.live.length !== old?.length) assert.deepEqual(found?.live, next);
    if (found)
      assert.equal(
        withView(found.folder, ({ arrival }) => arrival?.via),
        'import',
      );
    if (found && killer.below(3) === 0) ours.succeed('handoff', 'remove', 's1');
  }
  ours.succeed('handoff', 'import', archive);
  ours.succeed('handoff', 'remove', 's1');
  assert.deepEqual(ours.debris(), []);
  killer.sayWhereKillsLanded();
});

/** The store holds an imported handoff, and the archive has the same turns under a new title. */
function withRetitledArchive(t: TestContext) {
  const [theirs, ours] = [createSite(t), createSite(t)];
  const archive = path.join(theirs.folder, 'work.tar.gz');
  const send = (title: string) => {
    theirs.succeed('handoff', 'retitle', 's1', title);
    theirs.succeed('handoff', 'export', 's1', '-o', archive);
  };
  theirs.succeed('handoff', ...theirs.buildOf(['The goal']));
  send('First');
  ours.succeed('handoff', 'import', archive);
  send('Second');
  return { ours, archive };
}

test("a killed import of a new title is finished by the next, and the title stays the sender's", (t) => {
  const { ours, archive } = withRetitledArchive(t);
  const killer = createKiller(t, ours);
  const restore = remember(ours, ours.root);
  while (killer.hasKillsLeft()) {
    restore();
    if (!killer.attempt('handoff', ['import', archive])) ours.succeed('handoff', 'import', archive);
    const { title, folder } = ours.handoff();
    const setHere = withView(folder, ({ manifest, arrival }) => overridesSetHere(manifest, arrival));
    assert.deepEqual([title, setHere, ours.debris()], ['Second', {}, []]);
  }
  killer.sayWhereKillsLanded();
});

test('an import on a full disk says so, and leaves the old revision byte for byte', (t) => {
  const { ours, archive } = withRetitledArchive(t);
  const disks = disksOf(t, ours);
  if (!disks) return;
  const stored = () => contentsOf(path.join(ours.root, 'projects'));
  const before = stored();
  untilItFits(t, disks, ['handoff', 'import', archive], () =>
    assert.deepEqual([stored(), ours.debris()], [before, []]),
  );
  assert.equal(ours.handoff().title, 'Second');
});

test('a killed --apply is finished by the next, in the same working tree', (t) => {
  const { receiver, archive, send, head } = createColleagues(t);
  send('--with-changes');
  const killer = createKiller(t, receiver);
  while (killer.hasKillsLeft()) {
    killer.attempt('handoff', ['import', archive, '--apply']);
    assert.equal(receiver.succeed('import', archive, '--apply', '--json').json().applied.folder, receiver.cwd);
    assert.deepEqual([receiver.git(['rev-parse', 'tax']), read(receiver.cwd, 'tax.js')], [head, RATE]);
    receiver.git(['switch', '--quiet', '--discard-changes', 'main']);
    receiver.git(['branch', '--quiet', '-D', 'tax']);
    receiver.succeed('remove', 'aaaa');
  }
  killer.sayWhereKillsLanded();
});

test('a changed archive is refused by name, or gives the very same conversation', async (t) => {
  const { sender, receiver, archive, send } = createColleagues(t);
  send('--with-changes');
  const home = findHome({ ...receiver.surroundings, cwd: receiver.home });
  const [packed, entries] = [fs.readFileSync(archive), entriesOf(archive)];
  const { goal, metrics } = sender.payload('aaaa');
  const damaged = fc
    .tuple(
      fc.constantFrom(packed, gunzipSync(packed)),
      fc.nat(),
      fc.nat(8),
      fc.uint8Array({ maxLength: 8 }),
      fc.boolean(),
    )
    .map(([bytes, at, removed, put, isCut]) => {
      const place = at % bytes.length;
      return Buffer.concat([bytes.subarray(0, place), put, ...(isCut ? [] : [bytes.subarray(place + removed)])]);
    });
  const partsOf = (index) => [index, index.handoffs[0], index.repository, index.repository.files[0], index.changes];
  const resealed = fc.tuple(fc.nat(4), fc.nat(), fc.jsonValue({ maxDepth: 2 })).map(([part, key, value]) =>
    forged(entries, (index) => {
      const target = partsOf(index)[part];
      target[Object.keys(target)[key % Object.keys(target).length]] = value;
    }),
  );
  const property = fc.asyncProperty(fc.oneof(damaged, resealed), async (bytes) => {
    fs.rmSync(receiver.root, { recursive: true, force: true });
    try {
      await importArchive(home, bufferSource('sent', bytes), { apply: false, warn() {} });
    } catch (error) {
      assert.ok(error instanceof KitError && error.message.startsWith('sent'), error);
      assert.deepEqual(handoffFolders(home), []);
      return;
    }
    const payload = withView(handoffFolders(home)[0], currentPayload);
    assert.deepEqual([payload.goal, payload.metrics], [goal, metrics]);
  });
  await fc.assert(property, FUZZ);
});
