// Once a response has ended, its metadata has each call as the model made it, with what the model was told. Only some
// share an id with the part that shows them. The others are matched by their tool, in order.
import { asArray, asObject, asObjects, asString, type JsonObject, tryParseJson } from '../../lib/json/json.ts';

/** The model's names for tools, where they are not just the view's in snake case. */
const MODEL_NAMES: ReadonlyMap<string, string> = new Map([
  ['copilot_editNotebook', 'edit_notebook_file'],
  ['copilot_findFiles', 'file_search'],
  ['copilot_findTextInFiles', 'grep_search'],
  ['copilot_insertEdit', 'insert_edit_into_file'],
  ['copilot_listDirectory', 'list_dir'],
  ['copilot_multiReplaceString', 'multi_replace_string_in_file'],
  ['copilot_replaceString', 'replace_string_in_file'],
  ['copilot_searchCodebase', 'semantic_search'],
]);
/** Such a call never reached its tool, and so has no part unless one was shown while the model wrote it. */
const INVALID_INPUT = 'ERROR: Your input to the tool was invalid';
const MAX_DEPTH = 100;
/** A call that no part shows is never taken off the list. The search for a part's call gives up after this many. */
const LOOK_AHEAD = 200;

export interface ModelCall {
  readonly name: string;
  readonly input: JsonObject;
  /** Absent where the response ended before the tool did. */
  readonly output: string | undefined;
  readonly startedAt: unknown;
}

interface Waiting extends ModelCall {
  /** Without what VS Code appends to make it unique. */
  readonly id: string;
  readonly roundId: unknown;
}

export class ModelCalls {
  readonly #waiting: Waiting[];
  /** By the last round that each covers. */
  readonly #summaries: Map<unknown, unknown>;

  constructor({ toolCallRounds, toolCallResults, summary, summaries = [summary] }: JsonObject) {
    this.#waiting = asObjects(toolCallRounds).flatMap((round) =>
      asObjects(round.toolCalls).map((call) => readCall(call, round, asObject(toolCallResults))),
    );
    this.#summaries = new Map(asObjects(summaries).map(({ toolCallRoundId, text }) => [toolCallRoundId, text]));
  }

  /** The call that a part shows, and any compaction that followed it. */
  take(part: JsonObject): { call?: ModelCall; summaries: JsonObject[] } {
    const index = part.subAgentInvocationId || part.fromSubAgent ? -1 : this.#indexOf(part);
    const [taken] = index < 0 ? [] : this.#waiting.splice(index, 1);
    if (!taken) return { summaries: [] };
    const { id: _id, roundId, ...call } = taken;
    const text = this.#summaries.get(roundId);
    this.#summaries.delete(roundId);
    return { call, summaries: text === undefined ? [] : [{ kind: 'summary', text }] };
  }

  /** Those of earlier responses, and of rounds with no call. */
  remainingSummaries(): JsonObject[] {
    return [...this.#summaries.values()].map((text) => ({ kind: 'summary', text }));
  }

  #indexOf({ toolId, toolCallId, toolSpecificData }: JsonObject): number {
    const next = this.#waiting.slice(0, LOOK_AHEAD);
    const byId = next.findIndex(({ id }) => id === toolCallId);
    if (byId >= 0) return byId;
    const tool = comparable(modelNameOf(asString(toolId) ?? ''));
    const command = asObject(asObject(toolSpecificData).commandLine).original;
    return next.findIndex(({ name, input, output }) => {
      const isSameCommand = command === undefined || command === input.command;
      return comparable(name) === tool && isSameCommand && !output?.startsWith(INVALID_INPUT);
    });
  }
}

export function modelNameOf(toolId: string): string {
  if (!toolId.startsWith('copilot_')) return toolId;
  return MODEL_NAMES.get(toolId) ?? toolId.slice('copilot_'.length).replace(/[A-Z]/g, '_$&').toLowerCase();
}

function comparable(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

function readCall(call: JsonObject, round: JsonObject, results: JsonObject): Waiting {
  const id = asString(call.id) ?? '';
  const { content } = asObject(results[id]);
  return {
    id: id.replace(/__vscode-\d+$/, ''),
    roundId: round.id,
    name: asString(call.name) ?? '',
    input: asObject(tryParseJson(asString(call.arguments) ?? '')),
    output: content === undefined ? undefined : asObjects(content).map(textOfContent).join('\n'),
    startedAt: round.timestamp,
  };
}

/** Text, or a tree of the elements that the prompt was made from. */
function textOfContent({ value }: JsonObject): string {
  return asString(value) ?? textOfNode(asObject(value).node, 0);
}

function textOfNode(node: unknown, depth: number): string {
  const { text, children } = asObject(node);
  if (typeof text === 'string' || depth === MAX_DEPTH) return asString(text) ?? '';
  return asArray(children)
    .map((child) => textOfNode(child, depth + 1))
    .join('');
}
