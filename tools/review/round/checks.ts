import { withoutGitRedirection } from '../../git/environment.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { OutputTail } from '../../lib/process/output-tail.ts';
import { shellCommand } from '../../lib/process/resolve-command.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { keepEnd } from '../../lib/text/budget.ts';
import { printable } from '../../lib/text/printable.ts';
import { count } from '../../lib/text/wording.ts';
import { type Gate, openGate } from '../../runtime/judging/gate.ts';
import { runGuarded } from '../../runtime/running/run-guarded.ts';
import type { CheckResult } from '../model/events.ts';
import { explainUnwritable } from '../store/layout.ts';

const CHECK_TIMEOUT_SECONDS = 1_800;
/** Far more is read than kept, so that a secret across the cut is whole when it is redacted. */
const READ_OUTPUT_BYTES = 64 << 10;
const KEPT_OUTPUT_BYTES = 4_000;

/** Runs each in `home.cwd`, under the permission policy. One that the policy refuses has not passed. */
export async function runChecks(home: Home, commands: readonly string[]): Promise<CheckResult[]> {
  if (commands.length === 0) return [];
  const gate = openGate({ ...home, env: withoutGitRedirection(home.env) });
  const results: CheckResult[] = [];
  try {
    for (const command of commands) results.push(await runCheck(gate, command));
  } catch (error) {
    throw explainUnwritable(error, home.stateFolder);
  }
  return results;
}

async function runCheck(gate: Gate, typed: string): Promise<CheckResult> {
  // One tail for both streams keeps their lines in the order in which they came.
  const tail = new OutputTail(READ_OUTPUT_BYTES);
  const collect = (chunk: Buffer): void => tail.add(chunk);
  const options = {
    source: 'review',
    timeoutMs: CHECK_TIMEOUT_SECONDS * 1000,
    maxOutputBytes: 0,
    onStdout: collect,
    onStderr: collect,
  };
  const run = await runGuarded(gate, shellCommand(typed, gate.home), options);
  const command = redact(typed);
  const notRun = (why: string): CheckResult => ({
    command,
    passed: false,
    exitCode: null,
    outcome: `not run: ${why}`,
    durationMs: 0,
    output: '',
  });
  if (!run.allowed) return notRun(run.refusal);
  const { result, ending } = run;
  if (!result) return notRun(ending.error ?? 'it could not be started');
  if (result.stoppedBy && result.stoppedBy !== 'timeout') {
    throw new KitError('io', `Stopped by ${result.stoppedBy} during the check "${command}". No round was opened.`);
  }
  const { text, omittedBytes } = tail.finish();
  const end = keepEnd(redact(printable(text)), KEPT_OUTPUT_BYTES);
  const cut = omittedBytes + end.omitted;
  return {
    command,
    passed: ending.exit_code === 0,
    exitCode: ending.exit_code,
    outcome: result.stoppedBy ? `timed out after ${CHECK_TIMEOUT_SECONDS} s` : `exit ${ending.exit_code}`,
    durationMs: result.durationMs,
    output: cut > 0 ? `[… ${count(cut, 'byte')} cut]\n${end.text}` : end.text,
  };
}
