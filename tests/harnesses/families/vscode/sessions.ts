import assert from 'node:assert/strict';
import { describeSession } from '../../../../tools/handoff/sessions/describe.ts';
import { peekWhole } from '../../../../tools/handoff/sessions/peek.ts';
import { requireHarness } from '../../../../tools/harnesses/index.ts';
import { openFile, readRange } from '../../../../tools/lib/files/byte-source.ts';
import { replay } from '../../../support/replay.ts';

/**
 * Every session in an editor's store. It fails unless each reads the same in steps, and is described from its ends as
 * the reader finds it in the whole.
 */
export async function readSessions(name: string, { surroundings }) {
  const harness = requireHarness(name);
  const [store, format] = [await harness.store(), await harness.format()];
  return store.list(surroundings, assert.fail).map((stored) => {
    const source = stored.open?.() ?? openFile(stored.location);
    const lines = readRange(source, 0, source.size).toString().trim().split('\n');
    const whole = peekWhole({ source, format, wasDecoded: false });
    source.close();

    const described = describeSession(stored, format);
    assert.deepEqual(described, describeSession({ ...stored, openEnds: undefined }, format));
    if (described.description) {
      const { ending, cwd, activeAt } = described.description;
      const lastTurnAt = Math.min(Date.parse(whole.lastTurnAt ?? '2999'), stored.modifiedAt);
      assert.deepEqual([ending, cwd, activeAt], [whole.ending, whole.info.cwd, lastTurnAt]);
    }
    const records = lines.map((line) => JSON.parse(line));
    return { ...replay(format, records, stored.location), ...described, stored, ending: whole.ending };
  });
}
