// The tool calls that a later result may still be about.
import { keepEnd } from '../../lib/text/budget.ts';
import type { ToolFacts } from '../../transcript/turn.ts';
import { failureLines } from '../checks/output/failure-lines.ts';
import type { NumberedTurn } from '../store/timeline.ts';

const MAX_EXPENDABLE_CALLS = 2000;
const MAX_HELD_OUTPUT_LENGTH = 12_000;
/** Enough of an earlier piece to tell that a later one repeats it. */
const OVERLAP_LENGTH = 200;

export interface ListedCommand {
  readonly seq: number;
  readonly command: string;
  exitCode: number | null;
  presumed?: true;
}

export interface Call
  extends Pick<ToolFacts, 'callId' | 'command' | 'shell' | 'files' | 'reads' | 'todos' | 'todoChange'> {
  readonly seq: number;
  /** When it began, on the digest's clock. */
  readonly at: number;
  /** Its arguments, where it edits files. */
  readonly input: string;
  readonly listed: ListedCommand | undefined;
  isAnswered: boolean;
  /** What it has printed so far, while it has not ended. */
  output: string;
  isRunning: boolean;
  /** A result of its command has been judged. */
  hasReported?: boolean;
}

export interface Calls {
  /** Those with no result yet, and commands with no exit code yet. The oldest first. */
  readonly open: Map<string, Call>;
  /** The keys of the open calls that may be given up for room. A command that has yet to end never is, since it may fail. */
  readonly expendable: Set<string>;
  /** Commands by the file that holds their output, which the agent may read later. */
  readonly byOutputFile: Map<string, Call>;
  last: Call | undefined;
  /** Whether a running command was dropped for room, so that a result for an unknown call may belong to it. */
  hasLostACommand: boolean;
}

export function noCalls(): Calls {
  return { open: new Map(), expendable: new Set(), byOutputFile: new Map(), last: undefined, hasLostACommand: false };
}

/** Returns the call that had to make room, if one did. */
export function openCall(calls: Calls, call: Call): Call | undefined {
  const key = keyOf(call);
  const [oldestKey = ''] = calls.expendable.size < MAX_EXPENDABLE_CALLS ? [] : calls.expendable;
  const oldest = calls.open.get(oldestKey);
  const displaced = calls.open.get(key) ?? oldest;
  if (displaced) closeCall(calls, displaced);
  if (displaced?.command !== undefined && displaced === oldest) calls.hasLostACommand = true;
  calls.open.set(key, call);
  const hasYetToEnd = call.command !== undefined && (call.isRunning || !call.hasReported);
  if (!hasYetToEnd) calls.expendable.add(key);
  calls.last = call;
  return displaced;
}

export function closeCall(calls: Calls, call: Call): void {
  if (calls.open.get(keyOf(call)) !== call) return;
  calls.open.delete(keyOf(call));
  calls.expendable.delete(keyOf(call));
}

/** Without ids, a result answers the last call if that is still open and was not for another command. */
export function callAnsweredBy({ open, last }: Calls, { callId, command }: NumberedTurn): Call | undefined {
  if (callId !== undefined) return open.get(callId);
  const fits = last?.callId === undefined && last?.isAnswered === false;
  return fits && (command === undefined || command === (last.command ?? command)) ? last : undefined;
}

export function noteOutputFile({ byOutputFile }: Calls, file: string, call: Call): void {
  byOutputFile.set(file, call);
}

/** Some harnesses give only what is new at each look, and others all of it again. */
export function outputWith({ output }: Call, piece: string): string {
  if (output === '' || piece.includes(output.trim().slice(-OVERLAP_LENGTH))) return piece;
  return `${output}\n${piece}`;
}

/** The end of the output, after any lines from further up that tell of a failure. */
export function heldOutput(output: string): string {
  if (output.length <= MAX_HELD_OUTPUT_LENGTH) return output;
  const end = keepEnd(output, MAX_HELD_OUTPUT_LENGTH, 'characters').text;
  return [...failureLines(output.slice(0, -end.length)), end].join('\n');
}

function keyOf({ callId, seq }: Call): string {
  return callId ?? `#${seq}`;
}
