import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { placeCopies } from '../../tools/install/change/placement.ts';
import { openScope } from '../../tools/install/scope.ts';
import { FUZZ } from '../support/fuzz.ts';
import { createSandbox } from '../support/sandbox.ts';

for (const kind of ['user', 'project'] as const) {
  test(`for any set of harnesses, each sees one ${kind} copy and no other sees two`, async (t) => {
    const { targets } = await openScope({ kind }, createSandbox(t).surroundings);
    const property = fc.property(fc.subarray([...targets]), (wanted) => {
      const copies = new Set(placeCopies(wanted, targets, []).values());
      for (const target of targets) {
        const seen = target.folders.filter((folder) => copies.has(folder)).length;
        assert.ok(wanted.includes(target) ? seen === 1 : seen <= 1, `${target.harness.name} among ${[...copies]}`);
      }
    });
    fc.assert(property, { ...FUZZ, numRuns: FUZZ.numRuns * 10 });
  });
}
