// A sub-agent has a log of its own. The parent points at it once the sub-agent has reported back.
import path from 'node:path';
import { asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import { notificationsIn } from './task-news.ts';

export class SubagentLogs {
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
    return notificationsIn(text).flatMap(({ id = '' }) => {
      const index = this.#running.indexOf(id);
      if (index < 0) return [];
      this.#running.splice(index, 1);
      return [this.#subagentTurn(id)];
    });
  }

  stillRunning(): Turn[] {
    return this.#running.map((id) => this.#subagentTurn(id));
  }

  #subagentTurn(agentId: string): Turn {
    const id = subagentId(agentId);
    const folder = path.join(this.#sessionFile.replace(/\.jsonl$/, ''), 'subagents');
    const source = /^[\w-]+$/.test(id) ? path.join(folder, `${id}.jsonl`) : undefined;
    return { kind: 'subagent', text: '', subagent: { id, source } };
  }
}

/** A sub-agent goes by the name of its log. */
export function subagentId(agentId: string): string {
  return `agent-${agentId}`;
}
