import type { Io } from '../../lib/cli/io.ts';
import { startProgress } from '../../lib/cli/progress.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { findHome, type Home } from '../../lib/handoff-root.ts';
import { cureSentence } from '../../lib/seal/seal.ts';
import { asRows } from '../../lib/text/printable.ts';
import { handoffFolders } from '../store/catalog.ts';
import { identify, locateHandoff } from '../store/locate.ts';
import { describeLoss } from '../store/loss.ts';
import { type Verification, verifyFolder } from '../store/verify.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';

export const verb = defineVerb({
  usage: 'ID | --all',
  description: 'Checks every byte of a handoff against its seal. A seal shows damage and edits; it is not a signature.',
  positionals: ['[ID]'],
  options: { all: { type: 'boolean', help: 'Every handoff under the root' } },
  examples: ['handoff verify 9f37', 'handoff verify --all'],
  exitCodes: { ...EXIT_CODES_WITH_ID, 0: 'PASS', 1: 'FAIL' },
  run({ options: { all }, positionals: [id], surroundings, io }) {
    if (all === (id !== undefined)) throw new KitError('usage', 'Give an ID or --all, one of the two.');
    const home = findHome(surroundings);
    const results = id === undefined ? verifyAll(home, io) : [verifyFolder(locateHandoff(home, id))];
    const ok = results.every((result) => result.ok);
    return { text: asRows(results.map(describe)), json: all ? { ok, results } : results[0], exitCode: ok ? 0 : 1 };
  },
});

function verifyAll(home: Home, io: Io): Verification[] {
  const folders = handoffFolders(home);
  if (folders.length === 0) io.inform(`No handoffs under ${home.root}.`);
  const progress = startProgress(io);
  const results = folders.flatMap((folder, index) => {
    progress.update(`Verifying ${index + 1} of ${folders.length}`);
    try {
      return verifyFolder(identify(folder));
    } catch (error) {
      const wasRemovedMeanwhile = error instanceof KitError && error.code === 'not_found';
      if (wasRemovedMeanwhile) return [];
      throw error;
    }
  });
  progress.clear();
  return results;
}

function describe(result: Verification): string {
  if (!result.ok) {
    const { id, file, reason, cure } = result;
    return `FAIL ${id}: ${file}: ${reason}${cure ? `. ${cureSentence(cure)}` : ''}`;
  }
  const { id, revision, sourceGone, repairs, loss } = result;
  const repairedOn = repairs?.at(-1)?.at.slice(0, 'YYYY-MM-DD'.length);
  const facts = [
    `revision ${revision}`,
    repairedOn && `repaired on ${repairedOn}`,
    loss && `INCOMPLETE: ${describeLoss(loss)}`,
    sourceGone && 'source gone, the handoff stands alone',
  ];
  return `PASS ${id} (${facts.filter(Boolean).join('; ')})`;
}
