import fs from 'node:fs';
import path from 'node:path';
import type { Io } from '../../lib/cli/io.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { type ByteSource, chunksOf } from '../../lib/files/byte-source.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { asRows, withoutBreaks } from '../../lib/text/printable.ts';
import { type Archive, packArchive } from '../exchange/export/archive.ts';
import { renderPage } from '../exchange/export/page.ts';
import { findExportSubject } from '../exchange/export/subject.ts';
import { describeChanges, leftOutRows, summaryOf } from './changes-report.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';

const STDOUT = '-';

export const verb = defineVerb({
  usage: 'ID -o FILE [--with-changes] [--format archive|markdown]',
  description: `Writes a handoff with its chain to one .tar.gz, for "handoff import" on another machine. It holds every turn,
redacted. --with-changes adds the unpushed commits and the uncommitted work, but leaves out and names each uncommitted
file that is .env-like, filtered or holds a secret. --format markdown gives the brief as a page for a ticket.`,
  positionals: ['ID'],
  options: {
    output: {
      type: 'string',
      short: 'o',
      value: 'FILE',
      help: 'Where to write it; - is stdout, as for a page by default',
    },
    'with-changes': { type: 'boolean', help: 'Add the work that no remote has; to a page, the redacted diff' },
    format: {
      type: 'string',
      value: 'archive|markdown',
      choices: ['archive', 'markdown'],
      help: 'What to write (archive, or markdown for a FILE that ends in .md)',
    },
    as: { type: 'string', value: 'NAME', help: 'The name that the receiver sees (your name and address in git)' },
    cwd: { type: 'string', value: 'DIR', help: "Take the work from this folder instead of the session's own" },
  },
  examples: [
    'handoff export 9f37 -o discount.tar.gz --with-changes',
    'handoff export 9f37 --format markdown > ticket.md',
  ],
  exitCodes: { ...EXIT_CODES_WITH_ID, 2: 'Bad arguments or config, or the archive would be over a limit' },
  async run({ options, positionals: [reference = ''], json, surroundings, io }) {
    const { output = STDOUT, format = /\.md$/i.test(output) ? 'markdown' : 'archive', as, cwd } = options;
    const file = output === STDOUT ? null : requirePlaceForFile(path.resolve(surroundings.cwd, output));
    if (format === 'archive' && file === null && (options.output === undefined || json || io.stdout.isTerminal())) {
      throw new KitError('usage', 'An archive needs a file: give -o FILE, such as -o handoff.tar.gz.');
    }
    const home = findHome(surroundings);
    const how = { withChanges: options['with-changes'], as, cwd, output: file ?? undefined, warn: io.warn };
    const subject = await findExportSubject(home, reference, how);
    const about = { id: subject.payload.id, format, file, from: subject.from };
    const heading = `Exported ${about.id} to ${file ?? 'stdout'}, as ${about.from}.`;
    if (format === 'markdown') {
      const markdown = renderPage(home, subject, how);
      if (file !== null) writeFileAtomic(file, markdown);
      return { text: file === null ? markdown : asRows([heading]), json: { ...about, markdown } };
    }

    const archive = await packArchive(home, subject, how);
    const { content, chain, work } = archive;
    deliver(content, file, io);
    const committedSecrets = work?.committedSecrets ?? [];
    for (const name of committedSecrets) {
      io.warn(withoutBreaks(`The commits go as they are, and in them ${name} looks as if it holds a secret.`));
    }
    const text = asRows([heading, ...describe(archive)]);
    if (file !== null)
      return {
        text,
        json: { ...about, bytes: content.size, chain, changes: summaryOf(work?.changes), committedSecrets },
      };
    io.inform(text);
    return {};
  },
});

/** The file is put in place by a rename, which must not replace a device or a pipe. */
function requirePlaceForFile(file: string): string {
  if (!fs.existsSync(path.dirname(file)))
    throw new KitError('usage', `The folder ${path.dirname(file)} does not exist.`);
  if (fs.statSync(file, { throwIfNoEntry: false })?.isFile() !== false) return file;
  throw new KitError('usage', `${file} is not a file. Name one with -o, or - for stdout.`);
}

function deliver(content: ByteSource, file: string | null, io: Io): void {
  try {
    if (file !== null) writeFileAtomic(file, chunksOf(content));
    else for (const chunk of chunksOf(content)) if (!io.stdout.write(Buffer.from(chunk))) return;
  } finally {
    content.close();
  }
}

function describe({ chain, work }: Archive): string[] {
  const earlier = chain.length > 1 ? String(chain.length) : 'one';
  const ofChain = chain.length > 0 ? ` and of the ${earlier} before it` : '';
  const turns = `It holds every turn of the session${ofChain}, redacted.`;
  if (work?.changes) {
    const carried = describeChanges(work.changes);
    const withIt = carried ? `With it: ${carried}.` : 'No unpushed commit or uncommitted file goes with it.';
    return [turns, withIt, ...leftOutRows(work.changes)];
  }
  return work?.hasLocalWork
    ? [turns, 'Unpushed or uncommitted work is not in it. To send that, add --with-changes.']
    : [turns];
}
