import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { countInRanges, describeRanges } from '../../lib/ledger/ranges.ts';
import { asRows } from '../../lib/text/printable.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { type RepairResult, repairHandoff } from '../repair/repair.ts';
import { describeLoss } from '../store/loss.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';

export const verb = defineVerb({
  usage: 'ID [--source FILE]',
  description: `Mends a damaged handoff from its source, or else saves every intact turn. Each turn keeps its number, the
handoff says for good what it has lost, and the damaged files are kept inside it.`,
  positionals: ['ID'],
  options: {
    source: { type: 'string', value: 'FILE', help: "The session's file, where it is not found by itself" },
  },
  examples: ['handoff repair 9f37', 'handoff repair 9f37 --source backup/session.jsonl'],
  exitCodes: {
    ...EXIT_CODES_WITH_ID,
    0: 'It reads again, or was not damaged',
    1: 'Nothing is left to save, or a read or write failed',
    4: 'No such id, or FILE holds another session',
  },
  async run({ options: { source }, positionals: [id = ''], surroundings, io }) {
    const result = await repairHandoff(findHome(surroundings), id, { source, warn: io.warn });
    return { text: describe(result), json: result };
  },
});

function describe({ status, id, project, revision, damage, restored, loss, keptIn }: RepairResult): string {
  const again = commandLine(['handoff', 'repair', id, '--source', 'FILE']);
  return asRows([
    `${status} ${id} (project ${project}, revision ${revision})`,
    damage && `Found: ${damage}.`,
    restored.length > 0 &&
      `Read again from the source: ${countInRanges(restored) === 1 ? 'turn' : 'turns'} ${describeRanges(restored)}.`,
    loss ? `Lost: ${describeLoss(loss)}.` : status === 'unchanged' ? 'It is not damaged.' : 'No turn is lost.',
    loss && `If a copy of the session's file turns up, run: ${again}`,
    keptIn && `The damaged files are kept in ${keptIn}`,
  ]);
}
