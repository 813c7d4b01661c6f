// The parts of a message in the CLI's database, and of a line in a transcript. They differ only in their names.
import { asObject, asObjects, asString, type JsonObject } from '../../../lib/json/json.ts';
import { textOf } from '../../../transcript/fields.ts';
import { endingOfError } from '../../../transcript/obstacle.ts';
import type { Turn } from '../../../transcript/turn.ts';
import { SHELL_TOOLS, type Tools } from '../tools.ts';

const CALLS = new Set<unknown>(['tool-call', 'tool_use']);
const WITHOUT_WORDS = new Set<unknown>(['file', 'image', 'redacted-reasoning']);
/** A transcript has this in place of the model's reasoning. */
const HIDDEN_REASONING = /(?:^|\n)\[REDACTED\]$/;
const EXIT_LINE = /^Exit code: (-?\d+)\n/;
const OUTPUT_FENCE = '```\n';
const OUTPUT_FILE = /^(?:Output will be|The output is being) written to (.+?\.txt)/m;
const FAILURE = /^(?:Error\b|Rejected\b|User rejected\b)/;

export function assistantTurns(content: unknown, tools: Tools, countUnknown: (type: string) => void): Turn[] {
  const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);
  const ending = parts.some(({ type }) => CALLS.has(type)) ? 'mid_turn' : undefined;
  return parts.flatMap((part: JsonObject): Turn[] => {
    const text = textOf(part.text);
    if (part.type === 'text') return [{ kind: 'message', text: text.replace(HIDDEN_REASONING, '').trim(), ending }];
    if (part.type === 'reasoning' || part.type === 'thinking') return [{ kind: 'reasoning', text }];
    if (CALLS.has(part.type)) return [callTurn(part, tools)];
    if (!WITHOUT_WORDS.has(part.type)) countUnknown(`part ${asString(part.type) ?? '(none)'}`);
    return [];
  });
}

export function resultTurns({ content, providerOptions }: JsonObject, tools: Tools): Turn[] {
  const { isError, output } = asObject(asObject(asObject(providerOptions).cursor).highLevelToolCallResult);
  return asObjects(content).flatMap(({ toolName, toolCallId, result, experimental_content: parts }) => {
    const [tool, text] = [asString(toolName), asString(result) ?? textOf(parts)];
    const failed = isError === true || 'rejected' in asObject(output) || (isError === undefined && FAILURE.test(text));
    const turn: Turn = { kind: 'result', tool, callId: asString(toolCallId), text, failed: failed || undefined };
    return tools.result(SHELL_TOOLS.has(tool ?? '') ? commandResult(turn) : turn);
  });
}

/** A turn that ended well needs no word, unless it ended on a tool. */
export function endingTurns({ status, error }: JsonObject): Turn[] {
  if (status === 'aborted') return [{ kind: 'notice', text: 'The turn was stopped.', ending: 'interrupted' }];
  if (status !== 'error') return [{ kind: 'context', text: '', ending: 'finished' }];
  const text = asString(asObject(error).message ?? error) ?? 'The request failed.';
  return [{ kind: 'notice', text, ending: endingOfError(text) }];
}

/** The patch tool takes plain text. */
function callTurn({ toolName, name, toolCallId, args, input = args }: JsonObject, tools: Tools): Turn {
  const given = typeof input === 'string' ? { patch: input } : asObject(input);
  return tools.call(asString(toolName ?? name) ?? 'unknown', asString(toolCallId), given);
}

function commandResult(result: Turn): Turn {
  const { text } = result;
  const code = EXIT_LINE.exec(text)?.[1];
  if (code === undefined) return { ...result, outputFile: OUTPUT_FILE.exec(text)?.[1] };
  const [start, end] = [text.indexOf(OUTPUT_FENCE) + OUTPUT_FENCE.length, text.lastIndexOf('```')];
  return { ...result, text: end >= start ? text.slice(start, end) : text, exitCode: Number(code), failed: undefined };
}
