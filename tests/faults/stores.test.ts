// A harness's store is another program's: it may be torn, half deleted, or written by a release that we do not know.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { buildSession } from '../../tools/handoff/sessions/build-session.ts';
import { describeSession } from '../../tools/handoff/sessions/describe.ts';
import { withTranscriptOf } from '../../tools/handoff/sessions/open-session.ts';
import { checkView } from '../../tools/handoff/store/verify.ts';
import { withView } from '../../tools/handoff/store/view.ts';
import type { Harness } from '../../tools/harnesses/contract/harness.ts';
import type { StoredSession } from '../../tools/harnesses/contract/store.ts';
import { HARNESSES } from '../../tools/harnesses/index.ts';
import { unlessFaulty } from '../../tools/lib/errors/best-effort.ts';
import { asKitError } from '../../tools/lib/errors/errors.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { readConversation } from '../../tools/transcript/transcript.ts';
import { FUZZ } from '../support/fuzz.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { anyChoices, damage, oddValue } from './damage.ts';
import { driftOf } from './drift.ts';
import { needsPrograms, sampleHomesOf } from './sample-homes.ts';
import { namesUnder } from './site.ts';

/** Each input builds a handoff. */
const RUNS = { ...FUZZ, numRuns: Math.ceil(FUZZ.numRuns / 25) };

test('every harness has a sample home', () => {
  assert.deepEqual(
    HARNESSES.filter(({ name }) => sampleHomesOf(name).length === 0).map(({ name }) => name),
    [],
  );
});

for (const harness of HARNESSES) {
  for (const [sample, create] of sampleHomesOf(harness.name)) {
    test(
      `a damaged or drifted ${sample} store is read or refused with a message, and left alone`,
      needsPrograms,
      async (t) => {
        const site = create(t);
        const store = await harness.store();
        const intact = filesOf(site);
        const files = [...intact.keys()].map((file) => ({ file, drift: driftOf(file, site) }));
        const known = new Map<string, string>();
        for (const stored of store.list(site.surroundings, assert.fail))
          known.set(stored.location, await textOf(harness, stored));
        assert.ok(known.size > 0);
        const seen = { same: 0, built: 0, refused: 0 };

        const property = fc.asyncProperty(anyChoices, oddValue, async (below, value) => {
          const { file, drift } = files[below(files.length)];
          if (drift && below(3) > 0) drift(below, value);
          else damage(file, below);
          const before = filesOf(site);
          try {
            const listed = unlessFaulty(() => store.list(site.surroundings, () => {})) ?? [];
            unlessFaulty(() => store.unknownParts?.(site.surroundings));
            for (const stored of listed) seen[await outcomeOf(site, harness, stored, known.get(stored.location))]++;
            assert.deepEqual(
              changesBetween(before, filesOf(site)),
              [],
              `Reading changed the store, after damage to ${file}.`,
            );
            if (!known.has(file)) return;
            const lost = [...known.keys()].filter((other) => !listed.some(({ location }) => location === other));
            assert.deepEqual(
              lost.filter((other) => other !== file),
              [],
              `${file} hid other sessions.`,
            );
          } finally {
            for (const changed of changesBetween(intact, filesOf(site))) {
              if (intact.has(changed)) fs.writeFileSync(changed, intact.get(changed));
              else fs.rmSync(changed);
            }
          }
        });
        await fc.assert(property, RUNS);
        t.diagnostic(`${RUNS.numRuns} stores, with sessions ${JSON.stringify(seen)}`);
      },
    );
  }
}

function filesOf({ home, cwd }: Sandbox) {
  const places = [home, cwd].flatMap((top) =>
    namesUnder(top)
      .filter((name) => !name.startsWith('.git/'))
      .map((name) => path.join(top, name)),
  );
  return new Map(places.filter((place) => fs.statSync(place).isFile()).map((file) => [file, fs.readFileSync(file)]));
}

function changesBetween(old: Map<string, Buffer>, now: Map<string, Buffer>) {
  const isSame = (file: string) => old.has(file) && now.get(file)?.equals(old.get(file));
  return [...new Set([...old.keys(), ...now.keys()])].filter((file) => !isSame(file));
}

const textOf = (harness: Harness, stored: StoredSession) =>
  withTranscriptOf({ harness, stored }, (transcript) =>
    JSON.stringify([stored.id, stored.cwd, stored.title, readConversation(transcript)]),
  );

/** Below the verbs, which report any error as a warning and so would hide a reader's own mistake. */
async function outcomeOf(site: Sandbox, harness: Harness, stored: StoredSession, intactText: string | undefined) {
  const format = await harness.format();
  const { description } = unlessFaulty(() => describeSession(stored, format, true)) ?? {};
  if (description) {
    assert.deepEqual([typeof description.id, typeof description.title], ['string', 'string']);
    assert.ok(!Number.isNaN(new Date(description.activeAt).getTime()), `${description.activeAt} is no time.`);
  }
  let folder: string;
  try {
    if ((await textOf(harness, stored)) === intactText) return 'same';
    fs.rmSync(site.root, { recursive: true, force: true });
    ({ folder } = await buildSession(findHome(site.surroundings), { harness, stored, cwd: stored.cwd }));
  } catch (error) {
    if (!asKitError(error)) throw error;
    return 'refused';
  }
  withView(folder, checkView);
  return 'built';
}
