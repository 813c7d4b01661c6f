// What the tools were seen to do. A call is only an intent; its result says whether it happened.
import { cutMiddle } from '../../lib/text/budget.ts';
import { plainOutput } from '../checks/plain-output.ts';
import { noStandings, type Standings } from '../checks/standings.ts';
import type { NumberedTurn } from '../store/timeline.ts';
import { editShownBy, holdsPatch } from '../work/edit-text.ts';
import {
  type Call,
  type Calls,
  callAnsweredBy,
  closeCall,
  heldOutput,
  type ListedCommand,
  noCalls,
  noteOutputFile,
  openCall,
  outputWith,
} from './calls.ts';
import { addCommandResult, judgeWaitingRuns } from './command-results.ts';
import { applyCommand, applyShownOutput, asShown } from './command-work.ts';
import { type Edits, noEdits, recordEdit } from './edits.ts';
import type { StandingFailure } from './failed-commands.ts';
import { followForgeTool, type History } from './history.ts';
import { noteCall, noteEdit, noteResult, patternSearchedBy, type RecentCalls } from './recent-calls.ts';
import type { WaitingRuns } from './repeated-runs.ts';
import { changeTodo, replaceTodos, type TrackedTodo } from './todos.ts';
import type { WorkContext } from './work-context.ts';
import { noteRead, noteSearch, noWorkingSet, type WorkingSet } from './working-set.ts';

export const MAX_COMMANDS = 1000;
const MAX_COMMAND_LENGTH = 4000;

export interface ToolWork {
  readonly calls: Calls;
  commands: ListedCommand[];
  commandCount: number;
  callCount: number;
  todos: TrackedTodo[];
  failures: StandingFailure[];
  readonly standings: Standings;
  readonly edits: Edits;
  readonly recent: RecentCalls;
  readonly workingSet: WorkingSet;
  readonly history: History;
  readonly waiting: WaitingRuns;
}

export function noToolWork(): ToolWork {
  return {
    calls: noCalls(),
    commands: [],
    commandCount: 0,
    callCount: 0,
    todos: [],
    failures: [],
    standings: noStandings(),
    edits: noEdits(),
    recent: { steps: [], edits: [] },
    workingSet: noWorkingSet(),
    waiting: new Map(),
    history: { milestones: [], omitted: 0, branch: undefined },
  };
}

export function addCall(work: ToolWork, turn: NumberedTurn, at: number, context: WorkContext): void {
  keepOpen(work, start(work, turn, at), context);
  noteCall(work.recent, turn);
  noteSearch(work.workingSet, patternSearchedBy(turn) ?? '', turn.seq);
}

/** For a result, and for any other turn that states facts of its own. */
export function addOutcome(work: ToolWork, turn: NumberedTurn, at: number, context: WorkContext): void {
  const earlier = turn.kind === 'result' ? callAnsweredBy(work.calls, turn) : undefined;
  const polled = turn.outputOf === undefined ? undefined : work.calls.open.get(turn.outputOf);
  const isOwnCommand = turn.command !== undefined && earlier?.command === undefined;
  const call = earlier && !isOwnCommand ? earlier : start(work, turn, at);
  if (earlier) closeCall(work.calls, earlier);
  if (earlier && earlier !== call) earlier.isAnswered = true;

  if (polled) closeCall(work.calls, polled);
  const subject = polled ?? call;
  if (subject.command !== undefined && (polled || turn.outputOf === undefined)) addOutput(work, subject, turn, context);
  else if (turn.exitCode && work.calls.hasLostACommand) work.standings.omittedFailures++;

  if (!call.isAnswered && !turn.failed) applyFileTool(work, call, turn, context);
  call.isAnswered = true;
  const tool = noteResult(work.recent, turn);
  if (!turn.failed) followForgeTool(work.history, tool, turn);
}

/** A call with no result may or may not have happened: its checks are unknown, and its edits outdate the others. */
export function settleUnanswered(work: ToolWork, context: WorkContext): void {
  judgeWaitingRuns(work, context);
  for (const call of work.calls.open.values()) giveUpOn(work, call, context);
}

function start(work: ToolWork, turn: NumberedTurn, at: number): Call {
  const { seq, callId, command, shell, files, reads, todos, todoChange } = turn;
  const statesACall = turn.class === 'TOOL' && (command ?? files ?? todos) !== undefined && !callId;
  if (turn.kind === 'call' || statesACall) work.callCount++;
  const listed = command === undefined ? undefined : listCommand(work, turn, command);
  const input = turn.kind === 'call' && (files || holdsPatch(turn.text)) ? turn.text : '';
  const progress = { isAnswered: false, isRunning: false, output: '' };
  return { seq, at, callId, command, shell, files, reads, todos, todoChange, input, listed, ...progress };
}

function listCommand(work: ToolWork, { seq, kind }: NumberedTurn, command: string): ListedCommand {
  const listed = { seq, command: cutMiddle(command, MAX_COMMAND_LENGTH, 'characters').text, exitCode: null };
  // What the user ran in the harness's shell mode is judged like any command, but is listed among their words.
  if (kind === 'context') return listed;
  work.commandCount++;
  if (work.commands.push(listed) >= 2 * MAX_COMMANDS) work.commands = work.commands.slice(-MAX_COMMANDS);
  return listed;
}

function keepOpen(work: ToolWork, call: Call, context: WorkContext): void {
  const displaced = openCall(work.calls, call);
  if (displaced) giveUpOn(work, displaced, context);
}

function giveUpOn(work: ToolWork, call: Call, context: WorkContext): void {
  if (call.isAnswered) return;
  const { seq, at, files = [], todos } = call;
  judgeWaitingRuns(work, context);
  applyCommand(work, call, { seq, exitCode: undefined, failed: false, isUnfinished: true, output: '' }, context);
  for (const file of files)
    recordEdit(work.edits, context.relative(file), { seq, at, confirmed: false, byShell: false });
  if (todos && work.todos.every((todo) => todo.seq < seq)) work.todos = replaceTodos(todos, seq);
}

function addOutput(work: ToolWork, call: Call, turn: NumberedTurn, context: WorkContext): void {
  const { exitCode, outputFile } = turn;
  const output = outputWith(call, plainOutput(turn.text));
  if (call.listed && exitCode !== undefined) call.listed.exitCode = exitCode;
  if (call.listed && turn.unstatedExit === 'presumed_zero') Object.assign(call.listed, { exitCode: 0, presumed: true });
  if (outputFile !== undefined) noteOutputFile(work.calls, context.relative(outputFile), call);
  call.isRunning = turn.running === true;
  addCommandResult(work, call, output === turn.text ? turn : { ...turn, text: output }, context);
  // The call stays open for two cases. The exit code may come in a second result, even if the harness does not say that
  // the command is running. And where only the end is reported, the agent may read the output afterwards.
  const isOnlyItsEnd = turn.outputOf !== undefined && turn.text === '';
  const mayGoOn = (exitCode === undefined || isOnlyItsEnd) && call.callId !== undefined;
  call.output = mayGoOn && (call.isRunning || isOnlyItsEnd) ? heldOutput(output) : '';
  if (mayGoOn) keepOpen(work, call, context);
}

function applyFileTool(work: ToolWork, call: Call, turn: NumberedTurn, context: WorkContext): void {
  const { seq, at } = call;
  for (const file of (turn.files ?? call.files ?? []).map(context.relative)) {
    const wasThere = work.edits.files.has(file) || work.workingSet.reads.has(file);
    recordEdit(work.edits, file, { seq, at, confirmed: true, byShell: false });
    noteEdit(work.recent, { file, input: editShownBy(call.input, turn.text), wasThere });
  }
  const reads = (turn.reads ?? call.reads ?? []).map(context.relative);
  for (const file of reads) noteRead(work.workingSet, file, seq);
  if (reads.some((file) => work.calls.byOutputFile.has(file))) {
    judgeWaitingRuns(work, context);
    const answer = { seq: turn.seq, exitCode: undefined, failed: false, isUnfinished: false, output: turn.text };
    applyShownOutput(work, call, reads.map(asShown), answer, context);
  }
  const todos = turn.todos ?? call.todos;
  if (todos) work.todos = replaceTodos(todos, seq);
  if (call.todoChange || turn.todoChange) {
    work.todos = changeTodo(work.todos, { ...call.todoChange, ...turn.todoChange }, seq);
  }
}
