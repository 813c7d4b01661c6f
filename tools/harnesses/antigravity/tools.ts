// Calls have no ids. Their results follow in the same order, each as a step of its own.
import { existsSync } from 'node:fs';
import { isWindowsPath } from '../../lib/files/relative-path.ts';
import { asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import type { ToolFacts, Turn } from '../../transcript/turn.ts';
import { type BackgroundCommand, BackgroundCommands, STOPPED } from '../reading/background-commands.ts';
import { type ById, recall, remember } from '../reading/by-id.ts';
import type { PlanEdit } from '../reading/plan-file.ts';
import { answerTurns } from '../reading/questions.ts';
import { withReport } from '../reading/reports.ts';
import { tagContent } from '../reading/tagged-blocks.ts';
import { argumentsOf } from './arguments.ts';
import { type Artifacts, applyArtifactEdit, artifactEditIn, isArtifact } from './artifacts.ts';
import { logFiles } from './folders.ts';
import { readCommandReport, withoutTimes } from './outcome.ts';

const RESULT_TYPE_OF: ReadonlyMap<string, string> = new Map([
  ['run_command', 'RUN_COMMAND'],
  ['view_file', 'VIEW_FILE'],
  ['write_to_file', 'CODE_ACTION'],
  ['replace_file_content', 'CODE_ACTION'],
  ['multi_replace_file_content', 'CODE_ACTION'],
]);
const WENT_TO_BACKGROUND = /^Tool is running as a background task with task id: (\S+)/;
const MESSAGE = /^\[Message\] (?:timestamp=\S+ )?sender=(\S+) (?:priority=\S+ )?content=(.*)$/ms;
const END_OF_TASK = /^Task id "[^"]+" (finished|was cancell?ed) with result:\n/;
const SUBAGENT_ID = /"conversationId":\s*"([\w-]+)"/g;

interface OpenCall {
  readonly callId: string;
  readonly tool: string;
  readonly edit?: PlanEdit;
  readonly questions: readonly string[];
  /** What each sub-agent is asked. */
  readonly tasks: readonly string[];
}

export interface ToolState {
  callCount: number;
  open: OpenCall[];
  /** A step is missing since the open calls were made, so their order no longer tells whose result comes next. */
  hasGap: boolean;
  readonly commands: ById<BackgroundCommand>;
  readonly agentTasks: ById<string>;
  /** The sub-agents that have sent no message yet. */
  unreported: string[];
  readonly artifacts: Artifacts;
}

export function newToolState(): ToolState {
  return {
    callCount: 0,
    open: [],
    hasGap: false,
    commands: {},
    agentTasks: {},
    unreported: [],
    artifacts: { plan: {}, taskList: {} },
  };
}

export class Tools {
  readonly #state: ToolState;
  readonly #commands: BackgroundCommands;
  /** The store that holds the log, and so those of its sub-agents. */
  readonly #root: string | undefined;
  readonly #warn: (message: string) => void;

  constructor(state: ToolState, root: string | undefined, warn: (message: string) => void) {
    this.#state = state;
    this.#commands = new BackgroundCommands(state.commands);
    this.#root = root;
    this.#warn = warn;
  }

  get isWaiting(): boolean {
    return this.#state.open.length > 0;
  }

  noteGap(): void {
    this.#state.hasGap = true;
  }

  /** Earlier calls that are still open get no result any more. */
  calls(calls: readonly JsonObject[]): Turn[] {
    const state = this.#state;
    state.open = [];
    state.hasGap = false;
    return calls.map((call) => {
      const [tool, input, callId] = [asString(call.name) ?? 'unknown', argumentsOf(call), `call-${++state.callCount}`];
      const questions = asObjects(input.questions).map(({ question }) => asString(question) ?? '');
      const tasks = asObjects(input.Subagents).map(({ Role, Prompt }) => asString(Role ?? Prompt) ?? '');
      state.open.push({ callId, tool, edit: artifactEditIn(input), questions, tasks });
      return { kind: 'call', tool, callId, text: JSON.stringify(input), ...intentOf(tool, input) };
    });
  }

  result(type: string, status: string | undefined, content: string): Turn[] {
    const call = this.#takeCall(type);
    const text = withoutTimes(content);
    const result: Turn = { kind: 'result', callId: call?.callId ?? 'unmatched', text };
    if (type === 'ERROR_MESSAGE' || status === 'ERROR' || status === 'CANCELED') return [{ ...result, failed: true }];
    if (!call) return [result];
    if (call.tool === 'run_command') return [this.#commandResult(result, status)];
    if (call.edit) return [this.#artifactResult(result, call.edit)];
    this.#noteSubagents(text, call.tasks);
    return [result, ...answersIn(text, call.questions)];
  }

  /** A message from a command in the background, from a sub-agent, or from the program. */
  news(content: string): Turn[] {
    const [, sender, said = ''] = MESSAGE.exec(tagContent(content, 'SYSTEM_MESSAGE') ?? content) ?? [];
    const [opening, how] = END_OF_TASK.exec(said) ?? [];
    if (opening !== undefined && this.#commands.find(sender)) {
      const report = said.slice(opening.length).replace(/\nLog: file:.*\s*$/, '');
      return this.#commands.piece(
        sender,
        how === 'finished' ? readCommandReport(report) : { text: report, outcome: STOPPED },
      );
    }
    const task = recall(this.#state.agentTasks, sender);
    const turn: Turn = { kind: 'context', text: content };
    if (task === undefined) return [turn];
    const { unreported } = this.#state;
    this.#state.unreported = unreported.filter((id) => id !== sender);
    return [withReport(turn, task, said), ...unreported.filter((id) => id === sender).map((id) => this.#pointerTo(id))];
  }

  silentSubagents(): Turn[] {
    return this.#state.unreported.map((id) => this.#pointerTo(id));
  }

  /** If a result could belong to either of two calls, it goes to neither, so that no check gets another's verdict. */
  #takeCall(type: string): OpenCall | undefined {
    const { open, hasGap } = this.#state;
    const possible =
      hasGap && open.length > 1 ? open.filter(({ tool }) => RESULT_TYPE_OF.get(tool) === type) : open.slice(0, 1);
    const call = possible.length === 1 ? possible[0] : undefined;
    this.#state.open = open.filter((other) => other !== call);
    return call;
  }

  #commandResult(result: Turn, status: string | undefined): Turn {
    const task = WENT_TO_BACKGROUND.exec(result.text)?.[1];
    if (task !== undefined) return this.#commands.started(task, result);
    if (status === 'RUNNING') return { ...result, running: true };
    const { text, outcome } = readCommandReport(result.text);
    return { ...result, text, ...outcome };
  }

  #artifactResult(result: Turn, edit: PlanEdit): Turn {
    const { artifacts } = this.#state;
    const facts = applyArtifactEdit(artifacts, edit);
    if (artifacts.taskList.file === edit.file && !facts.todos) {
      this.#warn('An edit of task.md could not be followed, so the todo list may be out of date.');
    }
    return { ...result, ...facts };
  }

  #noteSubagents(text: string, tasks: readonly string[]): void {
    const ids = tasks.length === 0 ? [] : Array.from(text.matchAll(SUBAGENT_ID), ([, id = '']) => id);
    for (const [index, id] of ids.entries()) {
      remember(this.#state.agentTasks, id, tasks[index] ?? '');
      this.#state.unreported.push(id);
    }
  }

  /** The sub-agent's log is read when this turn is stored, so the turn comes as late as it can. */
  #pointerTo(id: string): Turn {
    const source = this.#root === undefined ? undefined : logFiles({ root: this.#root, id }).find(existsSync);
    return { kind: 'subagent', text: recall(this.#state.agentTasks, id) ?? '', subagent: { id, source } };
  }
}

function intentOf(tool: string, input: JsonObject): ToolFacts {
  if (tool === 'run_command') {
    const folder = asString(input.Cwd);
    return { command: asString(input.CommandLine), folder, shell: isWindowsPath(folder) ? 'powershell' : undefined };
  }
  const file = asString(input.TargetFile ?? input.AbsolutePath);
  if (file === undefined || isArtifact(file)) return {};
  if (tool === 'view_file') return { reads: [file] };
  return RESULT_TYPE_OF.get(tool) === 'CODE_ACTION' ? { files: [file] } : {};
}

/** Each answer opens with `A1:`, `A2:` and so on. */
function answersIn(text: string, questions: readonly string[]): Turn[] {
  const answers = text.split(/^(?=A\d+:)/m);
  return questions.flatMap((question, index) => {
    const label = `A${index + 1}:`;
    const answer = answers.find((candidate) => candidate.startsWith(label))?.slice(label.length) ?? '';
    return answerTurns({ text: question, options: [] }, [answer.trim()]);
  });
}
