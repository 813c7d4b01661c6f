import fs from 'node:fs';
import { asKitError, KitError, messageOf } from '../../lib/errors/errors.ts';
import { withPath } from '../../lib/files/atomic-write.ts';
import { drain } from '../../lib/files/byte-source.ts';
import type { RunOptions } from '../../lib/process/run.ts';
import { sha256, startSha256 } from '../../lib/seal/sha256.ts';
import { explainRefusal } from '../judging/advice.ts';
import { type Decision, judgeAndSpend } from '../judging/decide.ts';
import type { Gate, PermissionRequest } from '../judging/gate.ts';
import { appendToLog, type LogRecord } from '../log/log.ts';
import { decisionRecord, outcomeRecord } from '../log/records.ts';
import { absolutePath, realPath } from '../policy/paths.ts';
import { type Execution, execute } from './execute.ts';

export type GuardedRun = { readonly decision: Decision } & (
  | { readonly allowed: false; readonly refusal: string }
  | ({ readonly allowed: true } & Execution)
);

export interface GuardedRunOptions extends Omit<RunOptions, 'surroundings'> {
  /** Who asks, for the log. */
  readonly source: string;
  /** Raises the command's class. */
  readonly risk?: string;
}

/**
 * Decides, puts the decision on disk, and only then runs the command, in the gate's folder. Its output is captured in
 * the result. Throws, with nothing run, if the decision cannot be recorded.
 */
export function runGuarded(gate: Gate, command: readonly string[], options: GuardedRunOptions): Promise<GuardedRun> {
  const { source, risk, ...runOptions } = options;
  return guard(gate, { command, risk }, source, () => execute(command, { ...runOptions, surroundings: gate.home }));
}

/** The same for reading a file. `onChunk` returns false to stop early. */
export function readGuarded(
  gate: Gate,
  request: { readonly risk: string; readonly target: string },
  onChunk: (chunk: Buffer) => boolean,
): Promise<GuardedRun> {
  const file = realPath(absolutePath(request.target, gate.home.cwd, gate.home));
  return guard(gate, request, 'run', async () => {
    const startedAt = Date.now();
    const hash = startSha256();
    const error = tryReading(file, (chunk) => {
      hash.update(chunk);
      return onChunk(chunk);
    });
    const hashes = { stdout_sha256: hash.digest('hex'), stderr_sha256: sha256('') };
    const ending = { exit_code: error ? 1 : 0, duration_ms: Date.now() - startedAt, ...hashes, error };
    return { result: undefined, ending };
  });
}

async function guard(
  gate: Gate,
  request: PermissionRequest,
  source: string,
  perform: () => Promise<Execution>,
): Promise<GuardedRun> {
  const { home } = gate;
  const judgement = judgeAndSpend(gate, request);
  const { decision } = judgement;
  const record = (entry: LogRecord, failure: string, details: Record<string, unknown>): number => {
    try {
      return appendToLog(home, entry);
    } catch (error) {
      const known = asKitError(error);
      throw known ? new KitError(known.code, `${failure} ${known.message}`, { ...known.details, ...details }) : error;
    }
  };

  const unrecorded = 'The decision could not be recorded, so nothing ran.';
  const seq = record(decisionRecord(decision, request, source, home.cwd), unrecorded, { executed: false });
  if (decision.verdict !== 'ALLOWED') return { decision, allowed: false, refusal: explainRefusal(judgement, home) };
  const execution = await perform();
  const { exit_code } = execution.ending;
  const lost = `It ran and ended with ${exit_code}, but that could not be recorded.`;
  record(outcomeRecord(seq, execution.ending), lost, { executed: true, exit_code });
  return { decision, allowed: true, ...execution };
}

/** Returns what went wrong, if anything. */
function tryReading(file: string, onChunk: (chunk: Buffer) => boolean): string | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'r');
    for (const chunk of drain(descriptor)) if (!onChunk(chunk)) break;
    return undefined;
  } catch (error) {
    return messageOf(withPath(error, file));
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
