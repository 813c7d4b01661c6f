// Formats drift. Whatever becomes of a field, a reader passes over it.
import assert from 'node:assert/strict';
import { type TestContext, test } from 'node:test';
import fc from 'fast-check';
import { withTranscriptOf } from '../../tools/handoff/sessions/open-session.ts';
import type { Harness } from '../../tools/harnesses/contract/harness.ts';
import { HARNESSES } from '../../tools/harnesses/index.ts';
import { bufferSource, chunksOf } from '../../tools/lib/files/byte-source.ts';
import { Conversation } from '../../tools/transcript/conversation.ts';
import { noDamage } from '../../tools/transcript/damage.ts';
import { recordsOf, startOfFile } from '../../tools/transcript/records.ts';
import { CLASS_OF_KIND } from '../../tools/transcript/turn.ts';
import { oddValue, withEveryNth } from '../faults/damage.ts';
import { needsPrograms, sampleHomesOf } from '../faults/sample-homes.ts';
import { FUZZ } from '../support/fuzz.ts';

/** Each sample session as its reader gets it, whether it is stored as lines, as a document or in a database. */
async function logsOf(t: TestContext, harness: Harness) {
  const store = await harness.store();
  const sessions = sampleHomesOf(harness.name).flatMap(([, create]) => store.list(create(t).surroundings, assert.fail));
  const logs = sessions.map((stored) =>
    withTranscriptOf({ harness, stored }, ({ parts, layout }) =>
      parts.flatMap((part) =>
        Array.from(recordsOf(chunksOf(part), layout, startOfFile(noDamage())), (record) => JSON.stringify(record)),
      ),
    ),
  );
  return Promise.all(logs);
}

for (const harness of HARNESSES) {
  test(`the ${harness.name} reader takes any value in any field`, needsPrograms, async (t) => {
    const [format, logs] = [await harness.format(), await logsOf(t, harness)];
    const mutations = fc.tuple(fc.nat(logs.length - 1), fc.integer({ min: 3, max: 40 }), fc.nat(40), oddValue);
    fc.assert(
      fc.property(mutations, ([log, every, offset, replacement]) => {
        const conversation = new Conversation(({ kind, text }) =>
          assert.ok(Object.hasOwn(CLASS_OF_KIND, kind) && typeof text === 'string'),
        );
        const reader = format.createReader(conversation, bufferSource('input', Buffer.alloc(0)));
        for (const [index, line] of logs[log].entries())
          reader.read(withEveryNth(line, every, offset + index, replacement));
        reader.finish?.();
      }),
      FUZZ,
    );
  });
}
