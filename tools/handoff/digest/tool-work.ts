// What the tools were seen to do. A call is only an intent; its result says whether it happened.
import { cutMiddle } from '../../lib/budget.ts';
import type { ToolFacts } from '../../transcript/turn.ts';
import type { NumberedTurn } from '../store/timeline.ts';
import { type Checks, recordCheck } from './checks.ts';
import { type Edits, noEdits, recordEdit } from './edits.ts';
import type { ShellEffect } from './shell-effects.ts';
import { changeTodo, replaceTodos, type TrackedTodo } from './todos.ts';
import type { WorkContext } from './work-context.ts';

export const MAX_COMMANDS = 1000;
const MAX_COMMAND_LENGTH = 4000;
const MAX_REMEMBERED_CALLS = 256;

interface StartedCommand {
  readonly seq: number;
  readonly command: string;
  exitCode: number | null;
}

interface Call extends Pick<ToolFacts, 'callId' | 'files' | 'todos' | 'todoChange'> {
  readonly seq: number;
  readonly started: StartedCommand | undefined;
  readonly effects: readonly ShellEffect[];
  answeredAt: number | undefined;
}

export interface ToolWork {
  /** Answered ones too: a command in the background reports its exit code in a second result. */
  readonly recentCalls: Call[];
  commands: StartedCommand[];
  commandCount: number;
  callCount: number;
  todos: TrackedTodo[];
  readonly checks: Checks;
  readonly edits: Edits;
}

export function noToolWork(): ToolWork {
  const checks = { byName: new Map(), omitted: 0 };
  return { recentCalls: [], commands: [], commandCount: 0, callCount: 0, todos: [], checks, edits: noEdits() };
}

export function addCall(work: ToolWork, turn: NumberedTurn, context: WorkContext): void {
  const call = start(work, turn, turn.seq, context);
  if (work.recentCalls.push(call) > MAX_REMEMBERED_CALLS) work.recentCalls.shift();
}

/** For a result, and for any other turn that states facts of its own. */
export function addOutcome(work: ToolWork, turn: NumberedTurn, context: WorkContext): void {
  const earlier = turn.kind === 'result' ? findCall(work, turn) : undefined;
  const isOwnCommand = turn.command !== undefined && !earlier?.started;
  const call = earlier && !isOwnCommand ? earlier : start(work, turn, earlier?.answeredAt ?? turn.seq, context);
  const isFirstAnswer = call.answeredAt === undefined;
  call.answeredAt ??= turn.seq;
  if (earlier) earlier.answeredAt ??= turn.seq;

  if (call.started && turn.exitCode !== undefined) call.started.exitCode = turn.exitCode;
  applyEffects(work, call, turn, context);
  if (turn.failed || !isFirstAnswer) return;
  const attempt = { seq: call.seq, at: call.seq, confirmed: true, byShell: false };
  for (const file of turn.files ?? call.files ?? []) recordEdit(work.edits, context.relative(file), attempt);
  const todos = turn.todos ?? call.todos;
  if (todos) work.todos = replaceTodos(todos, call.seq);
  if (call.todoChange || turn.todoChange) {
    work.todos = changeTodo(work.todos, { ...call.todoChange, ...turn.todoChange }, call.seq);
  }
}

/** A call with no result may or may not have happened: its checks are unknown, and its edits outdate the others. */
export function settleUnanswered(work: ToolWork, context: WorkContext): void {
  for (const call of work.recentCalls.filter(({ answeredAt }) => answeredAt === undefined)) {
    applyEffects(work, call, undefined, context);
    const attempt = { seq: call.seq, at: call.seq, confirmed: false, byShell: false };
    for (const file of call.files ?? []) recordEdit(work.edits, context.relative(file), attempt);
    if (call.todos && work.todos.every(({ seq }) => seq < call.seq)) work.todos = replaceTodos(call.todos, call.seq);
  }
}

function start(work: ToolWork, turn: NumberedTurn, seq: number, context: WorkContext): Call {
  const { callId, command, files, todos, todoChange } = turn;
  if (turn.kind === 'call' || (turn.class === 'TOOL' && (command ?? files ?? todos) !== undefined && !callId))
    work.callCount++;
  const started = command === undefined ? undefined : listCommand(work, seq, command);
  const effects = command === undefined ? [] : context.effectsOf(command);
  return { seq, callId, files, todos, todoChange, started, effects, answeredAt: undefined };
}

function listCommand(work: ToolWork, seq: number, command: string): StartedCommand {
  const started = { seq, command: cutMiddle(command, MAX_COMMAND_LENGTH, 'characters').text, exitCode: null };
  work.commandCount++;
  if (work.commands.push(started) >= 2 * MAX_COMMANDS) work.commands = work.commands.slice(-MAX_COMMANDS);
  return started;
}

/** Without ids, a result answers the last call if that is still open and was not for another command. */
function findCall({ recentCalls }: ToolWork, { callId, command }: NumberedTurn): Call | undefined {
  if (callId !== undefined) return recentCalls.findLast((call) => call.callId === callId);
  const last = recentCalls.at(-1);
  const fits = last?.callId === undefined && last?.answeredAt === undefined;
  return fits && (command === undefined || command === (last?.started?.command ?? command)) ? last : undefined;
}

function applyEffects(work: ToolWork, call: Call, result: NumberedTurn | undefined, context: WorkContext): void {
  const { seq, started, effects } = call;
  for (const [index, effect] of effects.entries()) {
    const at = seq + index / effects.length;
    if (effect.type === 'write') {
      recordEdit(work.edits, context.relative(effect.path), {
        seq,
        at,
        confirmed: result?.exitCode === 0,
        byShell: true,
      });
    } else if (started) {
      const run = {
        seq: result?.seq ?? seq,
        at,
        command: started.command,
        exitCode: result?.exitCode,
        failed: result?.failed === true,
        output: result?.text ?? '',
      };
      recordCheck(work.checks, effect, context.relative(effect.folder), run);
    }
  }
}
