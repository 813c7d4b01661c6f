import { asLabel, asObject, asObjects, asString, asStrings, type JsonObject } from '../../../lib/json/json.ts';
import { textOf } from '../../../transcript/fields.ts';
import { endingOfError } from '../../../transcript/obstacle.ts';
import type { Turn } from '../../../transcript/turn.ts';
import { pathOfUri } from '../../families/vscode/uris.ts';
import { withReport } from '../../reading/reports.ts';
import type { Answer } from '../questions.ts';
import { SHELL_TOOLS, type Tools } from '../tools.ts';
import { commandResult } from './commands.ts';
import { decoded } from './decoded.ts';

const UNFINISHED = new Set<unknown>(['loading', 'running', 'pending']);

/** One bubble holds the call and its result. Any other may have a `toolFormerData` with no name. */
export function toolTurns(bubble: JsonObject, tools: Tools): Turn[] {
  const data = asObject(bubble.toolFormerData);
  const tool = asString(data.name);
  if (tool === undefined) return [];
  const callId = asString(bubble.bubbleId);
  const [result, extra] = [decoded(data.result), asObject(data.additionalData)];
  const call = tools.call(tool, callId, inputOf(data, result));
  const planFile = pathOfUri(extra.planUri);
  const started = call.plan ? { ...call, plan: { ...call.plan, file: planFile } } : call;
  if (UNFINISHED.has(data.status)) return [started];

  const failed =
    data.status === 'error' ||
    data.status === 'cancelled' ||
    data.userDecision === 'rejected' ||
    result.rejected === true;
  const text = errorIn(data) ?? asString(result.output ?? result.contents) ?? rawText(data.result);
  const answered: Turn = { kind: 'result', tool, callId, text, failed: failed || undefined };
  if (SHELL_TOOLS.has(tool)) {
    const ended = commandResult(answered, result, data);
    const shell = ended.running && asLabel(result.backgroundShellId);
    return [started, ...(shell ? [tools.inBackground(shell, { ...answered, text: ended.text })] : tools.result(ended))];
  }
  const id = subagentIn(bubble);
  if (id === undefined) return [started, ...tools.result(answered, answersIn(result, extra))];
  const task = asString(decoded(data.params).description);
  const report = asString(bubble.report);
  const reported = withReport({ ...answered, text: report ?? text }, task, report);
  return [started, { kind: 'subagent', text: task ?? '', subagent: { id } }, reported];
}

/** The id of the chat that a bubble's call started. */
export function subagentIn({ toolFormerData }: JsonObject): string | undefined {
  const { name, result, additionalData } = asObject(toolFormerData);
  if (!asString(name)?.startsWith('task')) return undefined;
  return asString(decoded(result).agentId ?? asObject(additionalData).subagentComposerId);
}

export function errorTurns({ errorDetails }: JsonObject): Turn[] {
  const { message, error, title } = decoded(errorDetails);
  const cause = decoded(error);
  const { title: heading = title, detail } = asObject(cause.details);
  const text = textOf([heading, detail]) || asString(message);
  if (text === undefined) return [];
  const code = asString(cause.error) ?? '';
  return [
    { kind: 'notice', text, ending: /USER_ABORTED/.test(code) ? 'interrupted' : endingOfError(`${code} ${text}`) },
  ];
}

/** `rawArgs` is what the model wrote, which later releases leave empty. `params` is the editor's form of it. */
function inputOf({ rawArgs, params }: JsonObject, { finalTodos }: JsonObject): JsonObject {
  // Only the result has the whole list.
  if (Array.isArray(finalTodos)) return { todos: finalTodos };
  const { parsingResult: _parsed, requestedSandboxPolicy: _policy, ...ran } = decoded(params);
  const written = decoded(rawArgs);
  if (ran.command !== undefined) return { ...written, ...ran };
  if (Object.keys(written).length > 0) return written;
  return asString(rawArgs)?.startsWith('*** Begin Patch') ? { ...ran, patch: rawArgs } : ran;
}

function errorIn({ error }: JsonObject): string | undefined {
  const { modelVisibleErrorMessage, clientVisibleErrorMessage } = decoded(error);
  return asString(modelVisibleErrorMessage ?? clientVisibleErrorMessage ?? error);
}

function rawText(result: unknown): string {
  return typeof result === 'string' ? result : result ? JSON.stringify(result) : '';
}

function answersIn({ answers }: JsonObject, { freeformTexts }: JsonObject): Answer[] {
  return asObjects(answers).map(({ questionId, selectedOptionIds, freeformText }) => {
    const id = asString(questionId) ?? '';
    return { id, chosen: asStrings(selectedOptionIds), typed: asString(freeformText ?? asObject(freeformTexts)[id]) };
  });
}
