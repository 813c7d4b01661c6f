// The last turns, as history that a model's API will take: no reasoning, and no call without its result.
import type { NativeMessage, NativeStep } from '../../harnesses/contract/program.ts';
import { asObject, isObject, tryParseJson } from '../../lib/json/json.ts';
import { cutMiddle } from '../../lib/text/budget.ts';
import { wellFormed } from '../../lib/text/encoding.ts';
import { printable } from '../../lib/text/printable.ts';
import type { TurnKind } from '../../transcript/turn.ts';
import { condense } from '../digest/rules.ts';
import type { NumberedTurn } from '../store/timeline.ts';
import { turnsInOrder, type View } from '../store/view.ts';
import { NO_REPLY } from './marker.ts';

export const NATIVE_BUDGET_CHARS = 120_000;
const MAX_TURNS = 400;
const MAX_MESSAGE_CHARS = 16_000;
const MAX_TOOL_CHARS = 4000;
const MAX_TOOL_NAME_LENGTH = 64;
export const REPLAYED_KINDS: ReadonlySet<TurnKind> = new Set(['prompt', 'answer', 'message', 'call', 'result']);
/** The APIs want the roles to alternate, and the harnesses want the history to end on a reply. */
const STAND_IN: NativeStep = { type: 'text', text: NO_REPLY };

export interface RecentTurns {
  readonly turns: readonly NumberedTurn[];
  readonly firstSeq: number;
  /** Earlier turns, for which the brief stands. */
  readonly omitted: number;
}

export function recentTurns(view: View): RecentTurns {
  const turns: NumberedTurn[] = [];
  let size = 0;
  let omitted = 0;
  for (const turn of turnsInOrder(view)) {
    if (!REPLAYED_KINDS.has(turn.kind)) continue;
    const text = shortened(turn);
    if (turn.class === 'USER' && !/\S/.test(text)) continue;
    turns.push({ ...turn, text });
    size += text.length;
    for (; size > NATIVE_BUDGET_CHARS || turns.length > MAX_TURNS; omitted++) size -= turns.shift()?.text.length ?? 0;
  }
  const { seq = view.manifest.timeline.ledger.records + 1, follows } = turns[0] ?? {};
  return { turns, omitted, firstSeq: follows === undefined ? seq : follows + 1 };
}

/** `opening` is our prompt, and `closing` anything that the user adds at the end. */
export function nativeMessages(opening: string, turns: readonly NumberedTurn[], closing: string): NativeMessage[] {
  const messages: NativeMessage[] = [{ role: 'user', text: opening }];
  let steps: NativeStep[] = [];
  const endReply = (): void => {
    messages.push({ role: 'assistant', steps: steps.at(-1)?.type === 'text' ? steps : [...steps, STAND_IN] });
    steps = [];
  };
  const addUser = (text: string): void => {
    endReply();
    messages.push({ role: 'user', text });
  };
  const results = resultsOfCalls(turns);
  const paired = new Set(results.values());
  for (const turn of turns) {
    if (turn.class === 'USER') addUser(turn.text);
    else if (!paired.has(turn)) steps.push(...stepsOf(turn, results.get(turn)));
  }
  if (closing !== '') addUser(closing);
  endReply();
  return messages;
}

/**
 * Pairs calls with results. An id may be used twice, so a result answers the latest call with it. Without ids, only a
 * lone call is paired.
 */
function resultsOfCalls(turns: readonly NumberedTurn[]): Map<NumberedTurn, NumberedTurn> {
  const results = new Map<NumberedTurn, NumberedTurn>();
  const waiting = new Map<string, NumberedTurn>();
  for (const [index, turn] of turns.entries()) {
    const { kind, callId } = turn;
    if (kind === 'call' && callId !== undefined) waiting.set(callId, turn);
    if (kind !== 'result') continue;
    const call = callId === undefined ? loneCallBefore(turns, index) : waiting.get(callId);
    if (call && !results.has(call)) results.set(call, turn);
  }
  return results;
}

function loneCallBefore(turns: readonly NumberedTurn[], index: number): NumberedTurn | undefined {
  const call = turns[index - 1];
  return call?.kind === 'call' && call.callId === undefined && turns[index - 2]?.kind !== 'call' ? call : undefined;
}

function stepsOf(turn: NumberedTurn, result: NumberedTurn | undefined): NativeStep[] {
  if (result) return [toolStep(turn, result)];
  const text = describeUnpaired(turn);
  return /\S/.test(text) ? [{ type: 'text', text }] : [];
}

function toolStep(call: NumberedTurn, result: NumberedTurn): NativeStep {
  const name = (call.tool ?? 'tool').replace(/[^\w-]/g, '_').slice(0, MAX_TOOL_NAME_LENGTH);
  const parsed = tryParseJson(call.text);
  const input = isObject(parsed) ? asObject(parsed) : { input: call.text };
  const failed = result.failed === true;
  return { type: 'tool', callId: `call_${call.seq}`, name, input, output: outputOf(result), failed };
}

function describeUnpaired(turn: NumberedTurn): string {
  const { kind, tool = 'a tool', command = 'an earlier call', exitCode, text } = turn;
  if (kind === 'result') return `[The result of ${cutMiddle(command, MAX_TOOL_CHARS).text}] ${outputOf(turn)}`;
  if (kind !== 'call') return text;
  return `[A call to ${tool}, with ${exitCode === undefined ? 'no result paired to it' : `exit code ${exitCode}`}] ${text}`;
}

function outputOf({ text, exitCode }: NumberedTurn): string {
  const output = text.trim() === '' ? '(no output)' : text;
  return exitCode && !/exit(?:ed with)? code/i.test(text) ? `Exit code ${exitCode}\n${output}` : output;
}

function shortened(turn: NumberedTurn): string {
  const limit = turn.class === 'TOOL' ? MAX_TOOL_CHARS : MAX_MESSAGE_CHARS;
  const whole = turn.kind === 'call' && turn.text === '' ? (turn.command ?? '') : turn.text;
  const text = turn.class === 'USER' ? condense(whole, limit) : cutMiddle(whole, limit, 'characters').text;
  return wellFormed(printable(text));
}
