// What the log and the jobs' journals say about each thing that was decided and run.
import { redactArguments } from '../../lib/redaction/arguments.ts';
import { redact, redactStrings } from '../../lib/redaction/redact.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { commandLine } from '../../lib/text/wording.ts';
import type { Decision } from '../judging/decide.ts';
import type { FilesRequest, PermissionRequest } from '../judging/gate.ts';

const MAX_WORD_LENGTH = 4_000;

export interface Provenance {
  /** A repair kept the record, though nothing shows that it is as it was written. */
  readonly unproven?: true;
}

export interface DecisionRecord extends Decision {
  readonly type: 'decision';
  readonly time: string;
  /** `run`, `job`, `review`, or `hook` and the harness's name. */
  readonly source: string;
  readonly cwd: string;
  readonly command?: readonly string[];
  readonly targets?: readonly string[];
  readonly enforced_before_execution: true;
}

export interface Ending {
  readonly exit_code: number;
  readonly duration_ms: number;
  readonly stdout_sha256: string;
  readonly stderr_sha256: string;
  /** `timeout`, or the signal that the runner was sent. */
  readonly stopped_by?: string;
  /** Why it never ran. */
  readonly error?: string;
}

export interface OutcomeRecord extends Ending {
  readonly type: 'outcome';
  readonly time: string;
  /** The `seq` of its decision. */
  readonly decision: number;
}

export interface AuthorizationRecord {
  readonly type: 'authorization';
  readonly time: string;
  readonly risk: string;
  readonly cwd: string;
  readonly command?: readonly string[];
  readonly targets?: readonly string[];
  readonly once: boolean;
  readonly expires_at: string;
}

export function decisionRecord(
  decision: Decision,
  request: PermissionRequest | FilesRequest,
  source: string,
  cwd: string,
): DecisionRecord {
  const reason = redactReason(decision.reason, 'command' in request ? request.command : []);
  const stated = { cwd: redact(cwd), ...decision, reason, ...describeRequest(request) };
  return { type: 'decision', time: now(), source, ...stated, enforced_before_execution: true };
}

export function outcomeRecord(decision: number, ending: Ending): OutcomeRecord {
  return { type: 'outcome', time: now(), decision, ...ending };
}

export function describeRequest(
  request: PermissionRequest | FilesRequest,
): Pick<DecisionRecord, 'command' | 'targets'> {
  if ('command' in request) return { command: redactCommand(request.command) };
  return { targets: redactStrings('target' in request ? [request.target] : [...request.reads, ...request.writes]) };
}

export function redactCommand(command: readonly string[]): string[] {
  return redactArguments(command).map((redacted) => {
    const omitted = redacted.length - MAX_WORD_LENGTH;
    return omitted > 0 ? `${redacted.slice(0, MAX_WORD_LENGTH)}[${omitted} more characters]` : redacted;
  });
}

/** The fields of a stored record that hold users' text. */
interface UsersText {
  readonly command?: readonly string[];
  readonly targets?: readonly string[];
  readonly reason?: string;
  readonly error?: string;
  readonly cwd?: string;
  readonly id?: string;
}

/** A stored record as today's rules would have written it. */
export function redactRecord(record: object): object {
  const { command, targets, reason, error, cwd, id }: UsersText = record;
  return {
    ...record,
    ...redactStrings({ targets, error, cwd, id }),
    command: command && redactArguments(command),
    reason: reason && redactReason(reason, command ?? []),
  };
}

/** A reason quotes the command, or a part of it, in which a secret may stand without the words that give it away. */
function redactReason(reason: string, command: readonly string[]): string {
  const asQuoted = (word: string): string => oneLine(commandLine([word], 'linux'));
  const redacted = redactArguments(command);
  let text = reason;
  for (const [index, word] of command.entries()) {
    if (redacted[index] === word) continue;
    const safe = asQuoted(redacted[index] ?? '');
    for (const after of [' ', '`']) text = text.replaceAll(` ${asQuoted(word)}${after}`, () => ` ${safe}${after}`);
  }
  return redact(text);
}

export function now(): string {
  return new Date().toISOString();
}
