import { existsSync } from 'node:fs';
import path from 'node:path';
import { asObject, asObjects, asString, asStrings, isObject, type JsonObject, tryParseJson } from '../../lib/json.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { asTodos, questionAndAnswer, textOf } from '../../transcript/fields.ts';
import type { ToolFacts, Turn } from '../../transcript/turn.ts';
import type { BackgroundJobs } from './background.ts';
import { exitCodeIn } from './exit-code.ts';

const MAX_OPEN_CALLS = 200;
const SHELL_TOOLS = new Set(['bash', 'pwsh']);
const PLAN_FEEDBACK = /^(?:Error: )?The user chose to keep planning; their feedback: (.+)/s;

/** What a result needs from its call, which is an earlier event. */
export interface OpenCall {
  readonly callId: string | undefined;
  readonly tool: string;
  /** The text of each question that was put to the user, by its id. */
  readonly questions?: Readonly<Record<string, string>>;
  /** The background job whose output was asked for. */
  readonly jobId?: string;
}

export class ToolCalls {
  readonly #open: OpenCall[];
  readonly #jobs: BackgroundJobs;
  readonly #log: string;

  constructor(open: OpenCall[], jobs: BackgroundJobs, log: string) {
    this.#open = open;
    this.#jobs = jobs;
    this.#log = log;
  }

  get isWritingTodos(): boolean {
    return this.#open.some(({ tool }) => tool === 'todo_write');
  }

  open({ callId, name, arguments: written }: JsonObject): Turn {
    const { call, turn } = readCall(callId, name, written);
    if (this.#open.push(call) > MAX_OPEN_CALLS) this.#open.shift();
    return turn;
  }

  /** Up to format 3 the message wraps its result in a block; from 4 on it is the result. */
  close(data: JsonObject): Turn[] {
    const message = asObject(data.message);
    const result = asObjects(message.content).find(({ type }) => type === 'tool-result') ?? message;
    const callId = asString(result.toolCallId ?? asObject(message.source).callId);
    const index = this.#open.findLastIndex((call) => call.callId === callId);
    const [call = { callId, tool: 'unknown' }] = index < 0 ? [] : this.#open.splice(index, 1);
    return this.#resultTurns(call, result);
  }

  /** In code mode the model writes a program, and each tool that the program uses is one event. */
  nested(data: JsonObject): Turn[] {
    const { call, turn } = readCall(data.subCallId, data.name, data.arguments);
    return [turn, ...this.#resultTurns(call, data)];
  }

  /** The result, and after it what it carries: words of the user, a job's end, or a sub-agent. */
  #resultTurns({ callId, tool, questions, jobId }: OpenCall, { content, isError }: JsonObject): Turn[] {
    const text = textOf(content);
    const result: Turn = { kind: 'result', callId, text };
    if (isError === true) {
      const feedback = tool === 'exit_plan_mode' ? PLAN_FEEDBACK.exec(text)?.[1] : undefined;
      return [{ ...result, failed: true }, ...answerTurns('approval of the plan (refused)', feedback)];
    }
    if (SHELL_TOOLS.has(tool))
      return [this.#jobs.started(callId, text) ? result : { ...result, exitCode: exitCodeIn(text) }];
    if (questions) return [result, ...answersIn(text, questions)];
    if (jobId) return [result, ...this.#jobs.afterOutput(jobId, text)];
    return tool.startsWith('subagent') ? [result, ...subagentTurns(text, this.#log)] : [result];
  }
}

function readCall(id: unknown, name: unknown, written: unknown): { readonly call: OpenCall; readonly turn: Turn } {
  const [callId, tool] = [asString(id), asString(name) ?? 'unknown'];
  const parsed = typeof written === 'string' ? tryParseJson(written) : written;
  const input = asObject(parsed);
  const text = isObject(parsed) ? JSON.stringify(parsed) : textOf(written);
  const questions = tool === 'ask_user_question' ? questionsIn(input) : undefined;
  const jobId = tool === 'job_output' ? asString(input.job_id) : undefined;
  const turn: Turn = { kind: 'call', tool, callId, text, ...intentOf(tool, input) };
  return { call: { callId, tool, questions, jobId }, turn };
}

/** Files come from the call: the result of a `write` that creates one does not name it. */
function intentOf(tool: string, input: JsonObject): ToolFacts {
  if (SHELL_TOOLS.has(tool)) return { command: asString(input.command) };
  if (tool === 'todo_write') return { todos: asTodos(input.todos) };
  if (tool === 'edit' || tool === 'write') return { files: asStrings([input.file_path]) };
  return tool === 'str_replace_editor' && input.command !== 'view' ? { files: asStrings([input.path]) } : {};
}

function questionsIn({ questions }: JsonObject): Record<string, string> {
  return Object.fromEntries(asObjects(questions).map(({ id, question }) => [String(id), redact(textOf(question))]));
}

/** Its log lies beside the parent's, under the same file name. */
function subagentTurns(result: string, parentLog: string): Turn[] {
  const id = /^started subagent ([\w-]+)$/.exec(result)?.[1];
  if (id === undefined) return [];
  const log = path.join(parentLog, '..', '..', id, path.basename(parentLog));
  return [{ kind: 'subagent', text: result, subagent: { id, source: existsSync(log) ? log : undefined } }];
}

function answersIn(resultText: string, questions: Readonly<Record<string, string>>): Turn[] {
  return asObjects(asObject(tryParseJson(resultText)).answers).flatMap(({ id, selected, custom }) => {
    const answer = [...asStrings(selected), ...asStrings([custom])].filter(Boolean).join(', ');
    return answerTurns(asString(questions[String(id)]) ?? String(id), answer);
  });
}

function answerTurns(question: string, answer: string | undefined): Turn[] {
  return answer ? [{ kind: 'answer', text: questionAndAnswer(question, answer) }] : [];
}
