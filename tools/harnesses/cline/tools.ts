import { asObject, asObjects, asString, isObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { type ById, remember, take } from '../reading/by-id.ts';
import { answerTurns } from '../reading/questions.ts';
import { withReport } from '../reading/reports.ts';
import { shellIn } from '../reading/windows-shell.ts';
import { commandsIn, filesIn } from './tool-input.ts';

const EXIT_ERROR = /^Command exited with code (\d+)$/;
const DETACHED = /\[Command is still running\. Output will continue in (.+)\]/;
const DISMISSED = '[User dismissed the question]';
/** The argument of each tool that its result needs. */
const KEPT_ARGUMENTS = new Map([
  ['ask_question', 'question'],
  ['submit_and_exit', 'summary'],
  ['spawn_agent', 'task'],
  ['team_run_task', 'task'],
]);

export interface OpenCall {
  readonly tool: string;
  readonly commands: number;
  readonly argument?: string;
}

/** One call may run several commands, each with a result of its own. Each becomes a call. */
export function callTurns({ id, name, input }: JsonObject, openCalls: ById<OpenCall>, cwd: string | undefined): Turn[] {
  const [tool, callId] = [asString(name) ?? 'unknown', asString(id)];
  const commands = tool === 'run_commands' ? commandsIn(input) : [];
  const argument = asString(asObject(input)[KEPT_ARGUMENTS.get(tool) ?? '']);
  remember(openCalls, callId, { tool, commands: commands.length, argument });
  if (commands.length === 0) {
    return [{ kind: 'call', tool, callId, text: JSON.stringify(input ?? {}), ...filesIn(tool, input) }];
  }
  return commands.map((command, index) => {
    const text = JSON.stringify({ command });
    return { kind: 'call', tool, callId: idOfCommand(callId, index), text, command, shell: shellIn(cwd) };
  });
}

export function resultTurns({ tool_use_id, content, is_error }: JsonObject, openCalls: ById<OpenCall>): Turn[] {
  const callId = asString(tool_use_id);
  const { tool, commands = 0, argument } = take(openCalls, callId) ?? {};
  const value = typeof content === 'string' ? tryParseJson(content) : content;
  const operations = asObjects([value].flat()).filter(({ success }) => typeof success === 'boolean');
  const failed = is_error === true || (operations.length > 0 && operations.every(({ success }) => !success));
  const text = operations.length > 0 ? operations.map(textOfOperation).join('\n') : textOfContent(content);
  const result: Turn = { kind: 'result', callId, text, failed: failed || undefined };
  if (commands > 0) {
    return Array.from({ length: commands }, (_, index) => {
      const operation = operations.length === commands ? operations[index] : undefined;
      return { ...(operation ? commandResult(operation) : result), callId: idOfCommand(callId, index) };
    });
  }
  if (failed) return [result];
  switch (tool) {
    case 'ask_question':
      return [result, ...answerTurns({ text: argument ?? '', options: [] }, text === DISMISSED ? [] : [text])];
    // The model calls it once the user has agreed to the plan.
    case 'switch_to_act_mode':
      return [{ ...result, plan: { status: 'approved' } }];
    // An unattended run gives its answer in this call, and in no reply.
    case 'submit_and_exit':
      return [result, { kind: 'message', text: argument ?? '' }];
    case 'spawn_agent':
    case 'team_run_task':
      return [withReport(result, argument, asString(asObject(value).text))];
    default:
      return [result];
  }
}

function idOfCommand(callId: string | undefined, index: number): string | undefined {
  return index === 0 ? callId : `${callId}#${index}`;
}

/** Success is stored without an exit code. A command that timed out or could not start has none. */
function commandResult(operation: JsonObject): Turn {
  const text = textOfOperation(operation);
  if (operation.success) {
    const outputFile = DETACHED.exec(text)?.[1];
    return { kind: 'result', text, ...(outputFile ? { running: true, outputFile } : { exitCode: 0 }) };
  }
  const code = EXIT_ERROR.exec(textOf(operation.error))?.[1];
  return { kind: 'result', text, failed: true, exitCode: code === undefined ? undefined : Number(code) };
}

function textOfOperation({ result, error }: JsonObject): string {
  return textOfContent(result) || textOf(error);
}

function textOfContent(content: unknown): string {
  const text = textOf(content);
  return text === '' && (isObject(content) || Array.isArray(content)) ? JSON.stringify(content) : text;
}
