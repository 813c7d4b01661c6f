import { requireHarness } from '../../harnesses/index.ts';
import { startProgress } from '../../lib/cli/progress.ts';
import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { resumeOptimiser, skipOptimiser } from '../../lib/process/optimiser.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { age, count, withCommas } from '../../lib/text/wording.ts';
import { findByWords, type Match } from '../find/find.ts';
import { readSince } from '../find/since.ts';

const DEFAULT_LIMIT = 10;

export const verb = defineVerb({
  usage: 'WORDS... [--all] [--file PATH] [--harness H] [--since DATE] [--limit N]',
  description: `Ranks this repository's sessions, captured or not, by how much they were about the words. A session need not have
them all, but must have a phrase that stands in quotation marks. The first run reads every session, and later ones what is new.`,
  positionals: ['[WORDS...]'],
  options: {
    all: { type: 'boolean', help: 'Those of every folder' },
    file: { type: 'string', value: 'PATH', help: 'Only those that changed this file, or a file in this folder' },
    harness: { type: 'string', value: 'H', help: 'Only those of this harness' },
    since: { type: 'string', value: 'DATE', help: 'Only those active since then, such as 2026-03-01 or 14d' },
    limit: { type: 'integer', value: 'N', min: 1, help: `At most this many (default ${DEFAULT_LIMIT})` },
  },
  examples: [
    'handoff find duplicate webhook deliveries',
    `handoff find '"connection reset"' --all --since 30d`,
    'handoff find --file src/tax.ts --json',
  ],
  exitCodes: { 0: 'Done, also with no match or a store that cannot be read', 2: 'Bad arguments or config' },
  async run({
    options: { all, file, harness, since, limit = DEFAULT_LIMIT },
    positionals,
    surroundings,
    io,
    ownProcess,
  }) {
    if (ownProcess) skipOptimiser();
    const progress = startProgress(io);
    const { matches, searched } = await findByWords(findHome(surroundings), {
      words: positionals.join(' '),
      all,
      file,
      harness: harness === undefined ? undefined : requireHarness(harness).name,
      since: since === undefined ? undefined : readSince(since),
      limit,
      onProgress(done, total) {
        if (ownProcess && done === 0) resumeOptimiser();
        progress.update(`Reading session ${withCommas(done + 1)} of ${withCommas(total)}`);
      },
      warn(message) {
        progress.clear();
        io.warn(message);
      },
    }).finally(progress.clear);
    if (matches.length === 0) {
      const wider = all ? '' : ' --all searches those of every folder.';
      io.inform(`No match in ${count(searched, 'session')}${all ? '' : ' of this repository'}.${wider}`);
    }
    return { json: matches, text: formatMatches(matches) };
  },
});

/** A row for each session, with its best line under it. */
function formatMatches(matches: readonly Match[]): string {
  const cells = matches.map(({ reference, harness, project, updatedAt, title, importedFrom }) =>
    [reference, harness, project ?? '-', age(updatedAt), importedFrom ? `(from ${importedFrom}) ${title}` : title].map(
      oneLine,
    ),
  );
  const rows = table(cells).split('\n');
  const withLine = ({ seq, speaker, line }: Match, index: number): string =>
    `${rows[index]}\n  ${seq === null ? '' : `#${seq} `}${speaker}: ${oneLine(line)}`;
  return matches.map(withLine).join('\n');
}
