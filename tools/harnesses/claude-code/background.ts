// Work that goes on beside the conversation: sub-agents, and commands sent to the background.
import path from 'node:path';
import { asObject, asString, type JsonObject } from '../../lib/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import { tagContent } from './user-text.ts';

export class BackgroundWork {
  /** Ids of sub-agents that have not reported back. */
  readonly #running: string[];
  readonly #sessionFile: string;

  constructor(running: string[], sessionFile: string) {
    this.#running = running;
    this.#sessionFile = sessionFile;
  }

  afterResult(row: JsonObject): Turn[] {
    const { agentId, status } = asObject(row.toolUseResult);
    const id = asString(agentId);
    if (id === undefined) return [];
    if (status !== 'async_launched') return [this.#subagentTurn(id)];
    this.#running.push(id);
    return [];
  }

  afterNotification(text: string): Turn[] {
    if (!text.startsWith('<task-notification>')) return [];
    const id = tagContent(text, 'task-id') ?? '';
    if (this.#running.includes(id)) {
      this.#running.splice(this.#running.indexOf(id), 1);
      return [this.#subagentTurn(id)];
    }
    const callId = tagContent(text, 'tool-use-id');
    const summary = tagContent(text, 'summary') ?? '';
    const exitCode = /exit code (\d+)\)?$/.exec(summary)?.[1];
    return callId && exitCode ? [{ kind: 'result', text: summary, callId, exitCode: Number(exitCode) }] : [];
  }

  stillRunning(): Turn[] {
    return this.#running.map((id) => this.#subagentTurn(id));
  }

  #subagentTurn(agentId: string): Turn {
    const id = `agent-${agentId}`;
    const folder = path.join(this.#sessionFile.replace(/\.jsonl$/, ''), 'subagents');
    const source = /^[\w-]+$/.test(id) ? path.join(folder, `${id}.jsonl`) : undefined;
    return { kind: 'subagent', text: '', subagent: { id, source } };
  }
}
