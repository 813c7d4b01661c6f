import path from 'node:path';
import type { Io } from '../../lib/cli/io.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { hasErrorCode, KitError } from '../../lib/errors/errors.ts';
import { type ByteSource, openFile, spool } from '../../lib/files/byte-source.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { asRows } from '../../lib/text/printable.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { type ImportResult, importArchive } from '../exchange/import/import-archive.ts';
import type { Plan } from '../exchange/import/plan-apply.ts';
import type { Intake } from '../exchange/take-in.ts';
import { withView } from '../store/view.ts';
import { describeChanges, leftOutRows, summaryOf } from './changes-report.ts';

export const verb = defineVerb({
  usage: 'FILE [--apply] [--worktree DIR]',
  description: `Verifies an archive from "handoff export" and stores its handoffs, marked with their sender. Run it in your
clone, so that their paths lead there. --apply also brings in the sender's commits and uncommitted work: into this
working tree if it is clean and not ahead of theirs, else into a new worktree beside it. Nothing is overwritten.`,
  positionals: ['FILE'],
  options: {
    apply: { type: 'boolean', help: 'Bring in the work too' },
    worktree: { type: 'string', value: 'DIR', help: 'With --apply: into a new worktree in this folder' },
  },
  examples: ['handoff import discount.tar.gz --apply', 'handoff import - < discount.tar.gz'],
  exitCodes: {
    0: 'Done, or it was here already',
    1: 'The archive is damaged or from a later release, or a read or write failed',
    2: 'Bad arguments or config, or FILE is absent, no export or over a limit',
    4: "With --apply: this is not a clone of the sender's repository, or it lacks a commit that the work builds on",
  },
  async run({ options: { apply, worktree }, positionals: [file = ''], surroundings, io }) {
    if (worktree !== undefined && !apply) throw new KitError('usage', '--worktree needs --apply.');
    const home = findHome(surroundings);
    const source = openArchive(file, home.cwd, io);
    const how = { apply, worktree: worktree && path.resolve(home.cwd, worktree), warn: io.warn };
    const result = await importArchive(home, source, how).finally(source.close);
    const { index, intakes, applied } = result;
    const [intake, ...chain] = intakes;
    const work = applied && { how: applied.how, folder: applied.top, branch: applied.branch };
    return {
      text: describe(result, file),
      json: { ...intake, from: index.from, chain, changes: summaryOf(index.changes), applied: work },
    };
  },
});

function openArchive(file: string, cwd: string, io: Io): ByteSource {
  if (file === '-') return spool('Standard input', io.stdin.chunks());
  try {
    return openFile(path.resolve(cwd, file));
  } catch (error) {
    if (hasErrorCode(error, 'ENOENT', 'ENOTDIR')) throw new KitError('invalid_input', `${file} does not exist.`);
    if (hasErrorCode(error, 'EISDIR')) throw new KitError('invalid_input', `${file} is a folder, not an archive.`);
    throw error;
  }
}

function describe({ index: { from, changes }, intakes, applied }: ImportResult, file: string): string {
  const [{ id = '', folder = null } = {}] = intakes;
  const work = changes ? describeChanges(changes) : '';
  // A handoff that was made here still names its own folder, so `--cwd` has to point at where the work was put.
  const isOwn = folder !== null && withView(folder, ({ arrival }) => arrival === undefined);
  const carryOn = ['handoff', 'continue', id, ...(applied && isOwn ? ['--cwd', applied.top] : [])];
  return asRows([
    `From ${from}, a name that nothing proves:`,
    ...intakes.map((intake) => `  ${describeIntake(intake)}`),
    changes && applied && `${describePlan(applied)}: ${work || "the sender's commit"}.`,
    applied?.obstacle && `Your own working tree is untouched, as ${applied.obstacle}.`,
    work !== '' &&
      !applied &&
      `It also holds ${work}. To bring that work in: ${commandLine(['handoff', 'import', file, '--apply'])}`,
    ...(changes ? leftOutRows(changes) : []),
    `Read it: ${commandLine(['handoff', 'show', id])}`,
    `Carry it on: ${commandLine(carryOn)} --to HARNESS`,
  ]);
}

function describeIntake({ outcome, id, sentId, project, title }: Intake): string {
  const name = `${id} (project ${project}, "${title}")`;
  if (outcome === 'same') return `${name} is here already.`;
  if (outcome === 'behind') return `${name} is here already, with later turns.`;
  if (outcome === 'fast-forwarded') return `Updated ${name}.`;
  return outcome === 'diverged'
    ? `Imported ${name}, beside your ${sentId}, which has other turns.`
    : `Imported ${name}.`;
}

function describePlan({ how, top, branch }: Plan): string {
  const place = `${top}${branch === null ? '' : `, on branch ${branch}`}`;
  if (how === 'already-there') return `Already in ${place}`;
  return how === 'new-worktree' ? `Applied in the new worktree ${place}` : `Applied in ${place}`;
}
