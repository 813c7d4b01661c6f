// The last turns, as history that a model's API will take: no reasoning, and no call without its result.
import type { NativeMessage, NativeStep } from '../../harnesses/program.ts';
import { cutMiddle } from '../../lib/budget.ts';
import { wellFormed } from '../../lib/encoding.ts';
import { asObject, isObject, tryParseJson } from '../../lib/json.ts';
import { printable } from '../../lib/printable.ts';
import { condense } from '../digest/rules.ts';
import type { NumberedTurn } from '../store/timeline.ts';
import { turnsOf, type View } from '../store/view.ts';

export const NATIVE_BUDGET_CHARS = 120_000;
const MAX_TURNS = 400;
const MAX_MESSAGE_CHARS = 16_000;
const MAX_TOOL_CHARS = 4000;
const MAX_TOOL_NAME_LENGTH = 64;
const REPLAYED_KINDS = new Set(['prompt', 'answer', 'message', 'call', 'result']);
/** The APIs want the roles to alternate, and the harnesses want the history to end on a reply. */
const STAND_IN: NativeStep = { type: 'text', text: '[handoff-kit] No reply is recorded here.' };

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
  for (const turn of turnsOf(view, view.manifest.timeline.live)) {
    if (!REPLAYED_KINDS.has(turn.kind)) continue;
    const text = shortened(turn);
    turns.push({ ...turn, text });
    size += text.length;
    for (; size > NATIVE_BUDGET_CHARS || turns.length > MAX_TURNS; omitted++) size -= turns.shift()?.text.length ?? 0;
  }
  return { turns, omitted, firstSeq: turns[0]?.seq ?? view.manifest.timeline.ledger.records + 1 };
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
  const paired = new Set<NumberedTurn>();
  for (const [index, turn] of turns.entries()) {
    const result = turn.kind === 'call' ? resultOf(turn, turns.slice(index + 1)) : undefined;
    if (result) paired.add(result);
    if (turn.class !== 'USER') steps.push(...(paired.has(turn) ? [] : stepsOf(turn, result)));
    else if (/\S/.test(turn.text)) addUser(turn.text);
  }
  if (closing !== '') addUser(closing);
  endReply();
  return messages;
}

function resultOf({ callId }: NumberedTurn, later: readonly NumberedTurn[]): NumberedTurn | undefined {
  const candidates = callId === undefined ? later.slice(0, 1) : later;
  return candidates.find((turn) => turn.kind === 'result' && turn.callId === callId);
}

function stepsOf(turn: NumberedTurn, result: NumberedTurn | undefined): NativeStep[] {
  const name = (turn.tool ?? 'tool').replace(/[^\w-]/g, '_').slice(0, MAX_TOOL_NAME_LENGTH);
  if (result) {
    const parsed = tryParseJson(turn.text);
    const input = isObject(parsed) ? asObject(parsed) : { input: turn.text };
    return [
      {
        type: 'tool',
        callId: `call_${turn.seq}`,
        name,
        input,
        output: outputOf(result),
        failed: result.failed === true,
      },
    ];
  }
  if (turn.kind === 'call')
    return [{ type: 'text', text: `[A call to ${name}, with no recorded result] ${turn.text}` }];
  if (turn.kind === 'result')
    return [{ type: 'text', text: `[The result of ${turn.command ?? 'an earlier call'}] ${outputOf(turn)}` }];
  return /\S/.test(turn.text) ? [{ type: 'text', text: turn.text }] : [];
}

function outputOf({ text, exitCode }: NumberedTurn): string {
  const output = text.trim() === '' ? '(no output)' : text;
  return exitCode && !/exit(?:ed with)? code/i.test(text) ? `Exit code ${exitCode}\n${output}` : output;
}

function shortened(turn: NumberedTurn): string {
  const limit = turn.class === 'TOOL' ? MAX_TOOL_CHARS : MAX_MESSAGE_CHARS;
  const text = turn.class === 'USER' ? condense(turn.text, limit) : cutMiddle(turn.text, limit, 'characters').text;
  return wellFormed(printable(text));
}
