import { existsSync } from 'node:fs';
import path from 'node:path';
import { asObject, asObjects, asString, isObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { answersInResult } from './answers.ts';
import type { DshFollower } from './follower.ts';

export class ToolCalls {
  readonly #follower: DshFollower;
  readonly #log: string;

  constructor(follower: DshFollower, log: string) {
    this.#follower = follower;
    this.#log = log;
  }

  open({ callId, name, arguments: written }: JsonObject): Turn {
    const parsed = typeof written === 'string' ? tryParseJson(written) : written;
    const text = isObject(parsed) ? JSON.stringify(parsed) : textOf(written);
    const call: Turn = { kind: 'call', tool: asString(name) ?? 'unknown', callId: asString(callId), text };
    return this.#follower.call(call, asObject(parsed));
  }

  /** Up to format 3 the message wraps its result in a block; from 4 on it is the result. */
  close(data: JsonObject): Turn[] {
    const message = asObject(data.message);
    const result = asObjects(message.content).find(({ type }) => type === 'tool-result') ?? message;
    return this.#resultTurns(asString(result.toolCallId ?? asObject(message.source).callId), result);
  }

  /** In code mode the model writes a program, and each tool that the program uses is one event. */
  nested(data: JsonObject): Turn[] {
    const call = this.open({ ...data, callId: data.subCallId });
    return [call, ...this.#resultTurns(call.callId, data)];
  }

  /** The result, and after it what it carries: a job's output, words of the user, or a sub-agent. */
  #resultTurns(callId: string | undefined, { content, isError }: JsonObject): Turn[] {
    const call = this.#follower.openCall(callId) ?? { tool: '' };
    const text = textOf(content);
    const turns = this.#follower.result({ kind: 'result', callId, text, failed: isError === true || undefined });
    const subagents = call.tool.startsWith('subagent') ? subagentTurns(text, this.#log) : [];
    return [...turns, ...answersInResult(turns[0], call), ...subagents];
  }
}

/** Its log lies beside the parent's, under the same file name. */
function subagentTurns(result: string, parentLog: string): Turn[] {
  const id = /^started subagent ([\w-]+)$/.exec(result)?.[1];
  if (id === undefined) return [];
  const log = path.join(parentLog, '..', '..', id, path.basename(parentLog));
  return [{ kind: 'subagent', text: result, subagent: { id, source: existsSync(log) ? log : undefined } }];
}
