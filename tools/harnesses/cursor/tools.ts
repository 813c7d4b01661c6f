// The editor and the model have different names for the same tools, and for their arguments.
import path from 'node:path';
import { asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { asTodos } from '../../transcript/fields.ts';
import type { Todo, ToolFacts, Turn } from '../../transcript/turn.ts';
import { type BackgroundCommand, BackgroundCommands } from '../reading/background-commands.ts';
import { type ById, remember, take } from '../reading/by-id.ts';
import { pathsInPatch } from '../reading/patch-paths.ts';
import { applyPlanEdit, type PlanEdit, type PlanFile } from '../reading/plan-file.ts';
import { withReport } from '../reading/reports.ts';
import { type Answer, answersInText, turnsOfAnswers } from './questions.ts';

export const SHELL_TOOLS = new Set(['Bash', 'Shell', 'run_terminal_cmd', 'run_terminal_command_v2']);
const EDITING_TOOLS = new Set([
  ...['ApplyPatch', 'Delete', 'Edit', 'EditNotebook', 'MultiEdit', 'MultiStrReplace', 'StrReplace', 'Write'],
  ...['apply_patch', 'delete_file', 'edit_file', 'edit_file_v2', 'edit_notebook', 'reapply', 'search_replace', 'write'],
]);
const READING_TOOLS = new Set(['Read', 'ReadFile', 'read_file', 'read_file_v2']);
const TODO_TOOLS = new Set(['TodoWrite', 'todo_write']);
const PLAN_TOOLS = new Set(['CreatePlan', 'create_plan']);
const QUESTION_TOOLS = new Set(['AskQuestion', 'ask_question']);
const SUBAGENT_TOOLS = new Set(['Subagent', 'Task']);
const FILE_ARGUMENTS = ['path', 'file_path', 'target_file', 'targetFile', 'relativeWorkspacePath', 'target_notebook'];
const PLAN_FILE = /\.plan\.md$/;
/** Cursor adds this to a background command's file once it has ended. */
const EXIT_FOOTER = /^(?: *\d+\|)?---\n(?: *\d+\|)?exit_code: (\d+)$/m;
const FOOTER_LENGTH = 400;

interface OpenCall {
  readonly questions?: JsonObject[];
  readonly task?: string;
  readonly planEdit?: PlanEdit;
  readonly read?: string;
}

export interface ToolState {
  readonly openCalls: ById<OpenCall>;
  /** By the id of its shell. */
  readonly background: ById<BackgroundCommand>;
  readonly plan: PlanFile;
  /** With their ids, by which later calls change them. */
  todos: JsonObject[];
  /** These become the list once the plan is built. */
  plannedTodos?: JsonObject[];
  usesPowerShell?: boolean;
}

export function newToolState(): ToolState {
  return { openCalls: {}, background: {}, plan: {}, todos: [] };
}

export class Tools {
  readonly #state: ToolState;

  constructor(state: ToolState) {
    this.#state = state;
  }

  get todos(): Todo[] | undefined {
    return asTodos(this.#state.todos);
  }

  call(tool: string, callId: string | undefined, input: JsonObject): Turn {
    const intent = this.#intentOf(tool, input);
    const open: OpenCall = {
      questions: QUESTION_TOOLS.has(tool) ? asObjects(input.questions) : undefined,
      task: SUBAGENT_TOOLS.has(tool) ? (asString(input.description) ?? '') : undefined,
      planEdit: planEditIn(input, intent.files?.[0] ?? ''),
      read: intent.reads?.[0],
    };
    const isFollowed = callId !== undefined && Object.values(open).some((value) => value !== undefined);
    if (isFollowed) remember(this.#state.openCalls, callId, open);
    const call: Turn = { kind: 'call', tool, callId, text: JSON.stringify(input), ...intent };
    return PLAN_TOOLS.has(tool) ? this.#withPlan(call, input) : call;
  }

  result(result: Turn, answers: readonly Answer[] = answersInText(result.text)): Turn[] {
    const { openCalls, plan } = this.#state;
    const { questions, task, planEdit, read } = take(openCalls, result.callId) ?? {};
    if (result.failed) return [result];
    if (result.outputFile) return [this.inBackground(shellOf(result.outputFile), result)];
    if (questions) return [result, ...turnsOfAnswers(questions, answers)];
    if (task !== undefined) return [withReport(result, task || undefined, result.text)];
    if (planEdit) {
      // The tool that makes a plan does not say which file it wrote.
      plan.file ??= planEdit.file;
      return [{ ...result, plan: applyPlanEdit(plan, planEdit) }];
    }
    return read === undefined ? [result] : [...this.#endShownIn(read, result.text), result];
  }

  /** The first result of a command that goes on in a shell of its own. */
  inBackground(shell: string, result: Turn): Turn {
    return new BackgroundCommands(this.#state.background).started(shell, result);
  }

  /** What follows from the user's choice to build the plan. */
  buildPlan(): Turn {
    const state = this.#state;
    const planned = state.plannedTodos ?? [];
    if (planned.length > 0) state.todos = planned;
    state.plannedTodos = undefined;
    state.plan.isApproved = true;
    return {
      kind: 'context',
      text: '',
      plan: { status: 'approved' },
      todos: planned.length > 0 ? this.todos : undefined,
    };
  }

  /** The agent learns how a command in the background has ended by reading its shell's file. */
  #endShownIn(file: string, content: string): Turn[] {
    const code = EXIT_FOOTER.exec(content.slice(-FOOTER_LENGTH))?.[1];
    if (code === undefined) return [];
    const news = { text: '', outcome: { exitCode: Number(code) } };
    const turns = new BackgroundCommands(this.#state.background).piece(shellOf(file), news);
    return turns.map((turn) => ({ ...turn, outputFile: file }));
  }

  #intentOf(tool: string, input: JsonObject): ToolFacts {
    if (SHELL_TOOLS.has(tool)) {
      const shell = this.#state.usesPowerShell ? 'powershell' : undefined;
      return { command: asString(input.command), folder: asString(input.working_directory ?? input.cwd), shell };
    }
    if (TODO_TOOLS.has(tool) && Array.isArray(input.todos)) {
      this.#state.todos = merged(input.merge ? this.#state.todos : [], asObjects(input.todos));
      return { todos: this.todos };
    }
    const [file] = FILE_ARGUMENTS.flatMap((name) => asString(input[name]) ?? []);
    if (READING_TOOLS.has(tool) && file !== undefined) return { reads: [file] };
    if (!EDITING_TOOLS.has(tool)) return {};
    const patched = pathsInPatch(asString(input.patch) ?? '');
    return { files: patched.length > 0 || file === undefined ? patched : [file] };
  }

  #withPlan(call: Turn, input: JsonObject): Turn {
    const text = asString(input.plan);
    if (text === undefined) return call;
    Object.assign(this.#state.plan, { file: undefined, text, isApproved: false });
    this.#state.plannedTodos = merged([], asObjects(input.todos));
    return { ...call, plan: { status: 'proposed', text } };
  }
}

/** Each shell writes to `terminals/<id>.txt`. */
function shellOf(file: string): string {
  return path.win32.basename(file, '.txt');
}

/** A change may give no more than an item's id and its new status. */
function merged(known: readonly JsonObject[], changes: readonly JsonObject[]): JsonObject[] {
  const byId = new Map(known.map((todo) => [todo.id, todo]));
  for (const { content, status, id = content } of changes) {
    const before = byId.get(id);
    const stated = asString(status)?.replace(/^TODO_STATUS_/, '');
    byId.set(id, { id, content: asString(content) ?? before?.content, status: stated ?? before?.status });
  }
  return [...byId.values()];
}

function planEditIn({ contents, old_string, new_string }: JsonObject, file: string): PlanEdit | undefined {
  if (!PLAN_FILE.test(file)) return undefined;
  const old = asString(old_string);
  return old === undefined
    ? { file, text: asString(contents) }
    : { file, replacements: [[old, asString(new_string) ?? '']] };
}
