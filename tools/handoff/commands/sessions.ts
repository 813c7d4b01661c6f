import { requireHarness } from '../../harnesses/index.ts';
import { isOnTerminal } from '../../lib/cli/ask.ts';
import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { skipOptimiser } from '../../lib/process/optimiser.ts';
import { age } from '../../lib/text/wording.ts';
import { ENDING_LABELS } from '../ending-labels.ts';
import { listSessions, type SessionEntry } from '../sessions/listing.ts';

const ROWS_ON_A_TERMINAL = 20;

export const verb = defineVerb({
  usage: '[--all] [--harness H] [--limit N]',
  description:
    "Lists the harnesses' own sessions of this repository, its subfolders and its other worktrees, newest first.",
  options: {
    all: { type: 'boolean', help: 'Those of every folder' },
    harness: { type: 'string', value: 'H', help: 'Only those of this harness' },
    limit: {
      type: 'integer',
      value: 'N',
      min: 1,
      help: `At most this many (on a terminal, ${ROWS_ON_A_TERMINAL} by default)`,
    },
  },
  examples: ['handoff sessions', 'handoff sessions --all --limit 50 --json'],
  exitCodes: { 0: 'Done, also with nothing to list or a store that cannot be read', 2: 'Bad arguments or config' },
  async run({ options: { all, harness, limit }, json, surroundings, io, ownProcess }) {
    const harnesses = harness === undefined ? undefined : [requireHarness(harness)];
    const isCapped = limit === undefined && !json && isOnTerminal(io);
    if (ownProcess) skipOptimiser();
    const sessions = await listSessions(findHome(surroundings), {
      all,
      harnesses,
      limit: isCapped ? ROWS_ON_A_TERMINAL + 1 : limit,
      warn: io.warn,
    });
    if (json) return { json: sessions };
    if (sessions.length === 0) {
      io.inform(
        all
          ? 'No sessions were found in any harness.'
          : 'No session has run in this repository. --all lists those of every folder.',
      );
      return {};
    }
    const shown = isCapped ? sessions.slice(0, ROWS_ON_A_TERMINAL) : sessions;
    const more = shown.length < sessions.length ? '\nThere are older ones: --limit shows more.' : '';
    return { text: table([['ID', 'HARNESS', 'AGE', 'ENDED', 'CAPTURED', 'TITLE'], ...shown.map(rowOf)]) + more };
  },
});

function rowOf({
  reference,
  harness,
  updatedAt,
  ending,
  captured,
  changedSinceCapture,
  title,
}: SessionEntry): string[] {
  const capture = changedSinceCapture ? 'behind' : 'yes';
  return [reference, harness, age(updatedAt), ENDING_LABELS[ending], captured ? capture : 'no', title];
}
