import { oneLine } from '../../lib/text/printable.ts';
import { commandLine, count, withCommas } from '../../lib/text/wording.ts';
import type { JobStatus, NamedStep } from '../jobs/status.ts';
import { jobCommand } from '../jobs/store.ts';
import { describeNote } from '../upkeep/notes.ts';

/** How far the job has come, up to `limit` of the steps that need a look, and what to run next. */
export function describeStatus(status: JobStatus, limit = Number.POSITIVE_INFINITY): string {
  const { session, state, open_steps, failed_steps, skipped_steps } = status;
  const underWay = open_steps.filter((step) => step.state === 'running' || step.state === 'interrupted');
  const steps = [
    ...[...underWay, ...failed_steps].map((step) => describeStep(step, step.state)),
    ...skipped_steps.map((step) => describeStep(step, `skipped (${step.state})`)),
    ...(status.unproven_steps ?? []).map((id) => `  Step "${oneLine(id)}": finished, by the checkpoint's count alone.`),
  ];
  const more = steps.length - limit;
  return [
    `Job "${oneLine(session)}": ${state}. ${describeCounts(status)}.`,
    ...(status.repairs ?? []).map((note) => `  Repaired at ${note.time}. ${oneLine(describeNote(note))}`),
    ...steps.slice(0, limit),
    ...(more > 0 ? [`  And ${withCommas(more)} more. "${jobCommand('status', session)}" names them all.`] : []),
    ...whatNext(status),
  ].join('\n');
}

export function describeCounts({ steps_total, steps_done, steps_skipped, failed_steps, repairs }: JobStatus): string {
  return [
    `${withCommas(steps_done)} of ${count(steps_total, 'step')} done`,
    ...(failed_steps.length > 0 ? [`${withCommas(failed_steps.length)} failed`] : []),
    ...(steps_skipped > 0 ? [`${withCommas(steps_skipped)} skipped`] : []),
    ...(repairs ? ['repaired'] : []),
  ].join(', ');
}

function describeStep({ id, exit_code, reason, command }: NamedStep, standing: string): string {
  const detail = exit_code === undefined ? (reason ?? '') : `Its exit code was ${exit_code}.`;
  // A refusal's reason quotes the command already.
  const shown = command && !reason ? `\`${commandLine(command)}\`` : '';
  return `  ${oneLine(`Step "${id}": ${standing}. ${detail} ${shown}`)}`;
}

function whatNext({ session, state, steps_pending, open_steps, failed_steps, skipped_steps }: JobStatus): string[] {
  if (state === 'running') return [];
  const resume = (...flags: string[]): string => `"${jobCommand('resume', session, ...flags)}"`;
  const hasUntried = steps_pending > 0 || open_steps.length > failed_steps.length;
  const caught = skipped_steps.filter((step) => step.state === 'interrupted').length;
  const hasFailures = failed_steps.length + skipped_steps.length > caught;
  return [
    ...(hasUntried ? [`${resume()} goes on.`] : []),
    ...(hasFailures ? [`${resume('--retry-failed')} runs only the steps that failed.`] : []),
    ...(caught > 0 ? [`${resume('--retry-failed', '--retry')} also runs what was skipped when interrupted.`] : []),
  ];
}
