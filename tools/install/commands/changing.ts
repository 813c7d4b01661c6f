// What `install`, `update` and `remove` share: one request, and one way to tell what came of it.
import { findHarness } from '../../harnesses/index.ts';
import { table } from '../../lib/cli/table.ts';
import type { Invocation, Outcome } from '../../lib/cli/verb.ts';
import { count } from '../../lib/text/wording.ts';
import { type ChangeReport, changeInstall } from '../change/change.ts';
import type { Request } from '../change/wishes.ts';
import { commandIn } from '../copy/launcher.ts';
import { kitCommand } from '../cures.ts';
import type { Scope } from '../scope.ts';
import { type ADDING_OPTIONS, readWhere } from './options.ts';

export async function runChange(
  verb: Request['verb'],
  { options, surroundings, io }: Invocation<typeof ADDING_OPTIONS>,
): Promise<Outcome> {
  const { scope, harnesses } = await readWhere(surroundings, options);
  const { hooks, guard, mcp, force, 'dry-run': dryRun } = options;
  const report = await changeInstall(scope, { verb, harnesses, hooks, guard, mcp, force, dryRun });
  for (const warning of report.warnings) io.warn(warning);
  for (const error of report.errors) io.inform(`handoff-kit: ${error}`);
  const paragraphs = [
    dryRun ? 'Dry run: nothing was changed. This is what would be done.' : '',
    table(rowsOf(report)) || (report.ok ? `Nothing to ${verb} under ${scope.top}.` : ''),
    keptFiles(report),
    verb === 'install' && !dryRun ? firstSteps(scope, report) : '',
  ];
  return { text: paragraphs.filter(Boolean).join('\n\n'), json: report, exitCode: report.ok ? 0 : 1 };
}

export function titlesOf(harnesses: readonly string[]): string {
  return harnesses.map((name) => findHarness(name)?.title ?? name).join(', ');
}

function rowsOf({ copies, hooks, mcp, version, enabledAutoCapture }: ChangeReport): string[][] {
  const copyRows = copies.map(({ status, folder, harnesses, written, removed }) => {
    const files = written.length + removed.length;
    const details = [status !== 'removed' && version, files > 0 && count(files, 'file')].filter(Boolean).join(', ');
    return [
      status,
      harnesses.length > 0 ? `skill for ${titlesOf(harnesses)}` : 'skill',
      `${folder}${details && ` (${details})`}`,
    ];
  });
  const hookRows = hooks.map(({ status, harness, file, events }) => [
    status,
    `hooks for ${titlesOf([harness])}`,
    events.length > 0 ? `${file} (${events.join(', ')})` : file,
  ]);
  const serverRows = mcp.map(({ status, harness, file }) => [status, `MCP server for ${titlesOf([harness])}`, file]);
  return [
    ...copyRows,
    ...hookRows,
    ...serverRows,
    ...(enabledAutoCapture ? [['set', 'autoCapture', 'in your own config']] : []),
  ];
}

function keptFiles({ copies }: ChangeReport): string {
  const kept = copies.flatMap(({ folder, kept }) => kept.map((name) => `  ${folder}/${name}`));
  if (kept.length === 0) return '';
  const cure = copies.some(({ status }) => status !== 'removed') ? ' (--force replaces them)' : '';
  return [`Kept, because you have edited them${cure}:`, ...kept].join('\n');
}

function firstSteps(scope: Scope, { copies, hooks }: ChangeReport): string {
  const folder = copies.find(({ status }) => status !== 'removed')?.folder;
  if (folder === undefined) return '';
  return [
    'Try it: start a new session of your agent, and say "hand this over to <another agent>" or "review my PR".',
    `In a terminal, this lists the sessions that you can carry on: ${commandIn(folder, 'handoff', scope.surroundings)} sessions`,
    ...(hooks.length > 0 ? [] : [`To capture every session as it runs: ${kitCommand(scope, '--hooks')}`]),
  ].join('\n');
}
