import { type Io, readAll } from '../../lib/cli/io.ts';
import { defineVerb, type Outcome } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { VERDICT_EXIT_CODES } from '../judging/decide.ts';
import { openGate } from '../judging/gate.ts';
import { READS } from '../policy/risk.ts';
import { type GuardedRun, readGuarded, runGuarded } from '../running/run-guarded.ts';
import { FAILURE_EXIT_CODES, POLICY, RISK, readRequest, readSeconds, TARGET, TIMEOUT } from './shared-options.ts';

export const verb = defineVerb({
  usage: '[--risk R] [--timeout S] -- COMMAND... | [--risk R] --op read --target PATH',
  description: [
    'Puts the decision on disk, and only then runs the command, without a shell, or prints the file.',
    'With --json that output goes to stderr, and stdout holds {verdict, executed, exit_code}.',
  ].join('\n'),
  takesRest: true,
  options: {
    risk: RISK,
    timeout: TIMEOUT,
    op: { type: 'string', value: 'read', choices: ['read'], help: 'What to do with the target' },
    target: TARGET,
    policy: POLICY,
  },
  examples: ['handoff runtime run --timeout 600 -- npm test', 'handoff runtime run --risk R0 --op read --target a.txt'],
  exitCodes: {
    0: 'Done. Once the command has run, the exit code is its own',
    3: 'Denied',
    4: 'It needs authorization',
    124: 'The time limit was reached',
    126: 'The program cannot be run',
    127: 'The program was not found',
    ...FAILURE_EXIT_CODES,
  },
  async run({ options, rest, json, surroundings, io }) {
    const request = readRequest({ ...options, risk: options.risk ?? (options.op && READS) }, rest);
    const seconds = readSeconds(options.timeout);
    if ('target' in request !== (options.op !== undefined)) {
      throw new KitError('usage', '--op read and --target PATH go together.');
    }
    if (options.op && seconds) throw new KitError('usage', '--timeout is for a command, not for --op read.');
    const gate = openGate(findHome(surroundings), options.policy);
    const output = json ? io.stderr : io.stdout;
    if ('target' in request) return report(io, await readGuarded(gate, request, (chunk) => output.write(chunk)));

    // In a shell's pipeline a command ends when its reader does.
    const readerGone = new AbortController();
    const run = await runGuarded(gate, request.command, {
      source: 'run',
      risk: request.risk,
      ...(io.stdin.isInheritable ? { inherit: 'stdin' } : { input: readAll(io.stdin) }),
      timeoutMs: seconds && seconds * 1000,
      maxOutputBytes: 0,
      signal: readerGone.signal,
      onStdout: (chunk) => output.write(chunk) || readerGone.abort(),
      onStderr: (chunk) => io.stderr.write(chunk),
    });
    return report(io, run);
  },
});

function report(io: Io, run: GuardedRun): Outcome {
  const { decision } = run;
  if (!run.allowed) {
    io.inform(`handoff-runtime: ${decision.verdict}: ${run.refusal}`);
    return { json: { ...decision, executed: false, exit_code: null }, exitCode: VERDICT_EXIT_CODES[decision.verdict] };
  }
  const { ending } = run;
  if (ending.error) io.inform(`handoff-runtime: ${ending.error}`);
  if (ending.stopped_by === 'timeout')
    io.inform('handoff-runtime: The time limit was reached, so the command was ended.');
  return { json: { ...decision, executed: ending.error === undefined, ...ending }, exitCode: ending.exit_code };
}
