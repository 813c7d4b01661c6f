// What a listing takes from the two ends of a session is what the reader finds in the whole of it.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { type Peek, peekLastTurnAt, peekSession, peekWhole } from '../../../tools/handoff/sessions/peek.ts';
import { requireHarness } from '../../../tools/harnesses/index.ts';
import { bufferSource, openFile, readRange } from '../../../tools/lib/files/byte-source.ts';
import { plainSource } from '../../../tools/transcript/plain-source.ts';
import { claudeLog, jsonLines } from '../../support/claude-log.ts';
import { copySampleStore } from '../../support/sample-store.ts';
import { createSandbox, fixture } from '../../support/sandbox.ts';

/** A message that is stored twice has two times, a moment apart. */
const SAME_MOMENT_MS = 1000;

function assertAgree(cheap: Peek, whole: Peek, where: string) {
  const told = ({ info: { id, cwd, title, parentSession }, firstPrompt, ending, unknown }: Peek) => ({
    id,
    cwd,
    title,
    parentSession,
    firstPrompt,
    ending,
    unknown,
  });
  assert.deepEqual(told(cheap), told(whole), where);
  const [one, other] = [cheap, whole].map(({ lastTurnAt }) => Date.parse(lastTurnAt ?? '2000'));
  assert.ok(Math.abs(one - other) < SAME_MOMENT_MS, `${where}: ${cheap.lastTurnAt}, not ${whole.lastTurnAt}`);
}

function contentOf(stored) {
  const source = plainSource(stored.open?.() ?? openFile(stored.location));
  try {
    return { name: source.name, bytes: readRange(source, 0, source.size) };
  } finally {
    source.close();
  }
}

/** The session as it stood after each of its lines. */
function* stagesOf(name: string, bytes: Buffer) {
  const isDocument = name.endsWith('.json') && bytes.subarray(0, 2).toString() === '{\n';
  for (let end = bytes.indexOf('\n'); end >= 0 && !isDocument; end = bytes.indexOf('\n', end + 1)) {
    yield bytes.subarray(0, end + 1);
  }
  yield bytes;
}

for (const sample of fs.readdirSync(fixture('stores'))) {
  test(`the ends of each ${sample} session agree with the whole, after every line`, async (t) => {
    const sandbox = createSandbox(t);
    if (!sandbox.provide('sqlite3', 'zstd')) return t.skip('needs sqlite3 and zstd');
    copySampleStore(sample, sandbox.home);
    const harness = requireHarness(sample.replace(/-[\d.]+$/, ''));
    const [store, format] = [await harness.store(), await harness.format()];
    const sessions = store.list(sandbox.surroundings, assert.fail);
    assert.ok(sessions.length > 0);
    assert.deepEqual(store.unknownParts?.(sandbox.surroundings) ?? [], []);

    for (const { name, bytes } of sessions.map(contentOf)) {
      for (const stage of stagesOf(name, bytes)) {
        const session = { source: bufferSource(name, stage), format, wasDecoded: false };
        const whole = peekWhole(session);
        const where = `${name}, up to byte ${stage.length}`;
        assertAgree(peekSession(session), whole, where);
        assert.deepEqual(whole.unknown, [], where);
        if (stage === bytes) assertAgree({ ...whole, lastTurnAt: peekLastTurnAt(session) }, whole, where);
      }
    }
  });
}

test("a title is found well before the end, and the user's own wins", async () => {
  const log = claudeLog('aaaa', '/work');
  const work = () => {
    for (let step = 0; step < 20; step++) log.bash('ls', 0, 'file\n'.repeat(50));
  };
  log.user('Tidy up.');
  work();
  log.rows.push({ type: 'custom-title', customTitle: 'Mine' }, { type: 'ai-title', aiTitle: 'Its own' });
  work();
  const source = bufferSource('aaaa.jsonl', Buffer.from(jsonLines(log.rows)));

  const { info } = peekSession({ source, format: await requireHarness('claude').format(), wasDecoded: false });

  assert.equal(info.title, 'Mine');
});
