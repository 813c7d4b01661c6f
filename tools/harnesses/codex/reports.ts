// A sub-agent's last word reaches its parent as a message, or in older releases as a notice and as the result of a wait.

import { asObject, asString, tryParseJson } from '../../lib/json/json.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import type { Turn } from '../../transcript/turn.ts';
import { type ById, recall, remember, take } from '../reading/by-id.ts';
import { isWholeBlock, tagContent } from '../reading/tagged-blocks.ts';
import type { Followed } from '../reading/tool-follower.ts';

export const NOTICE_TAG = 'subagent_notification';
const FINAL_ANSWER = /^Message Type: FINAL_ANSWER\nTask name: .*\nSender: (.*)\nPayload:\n/;
const MAX_TASK_LENGTH = 100;

export interface ReportsState {
  /** By the id of the call that spawns an agent, and then by the agent's. */
  readonly tasks: ById<string>;
  /** A hash of each agent's last report, which may be delivered more than once. */
  readonly delivered: ById<string>;
}

export class Reports {
  readonly #state: ReportsState;

  constructor(state: ReportsState) {
    this.#state = state;
  }

  read(turn: Turn): Followed {
    const { kind, tool, callId, text } = turn;
    if (tool === 'spawn_agent') {
      const task = asString(asObject(tryParseJson(text)).message);
      if (task) remember(this.#state.tasks, callId, ellipsize(redact(task), MAX_TASK_LENGTH));
    }
    if (kind === 'result') return [this.#result(turn)];
    if (kind !== 'context' && kind !== 'message') return [turn];
    const [header, sender] = FINAL_ANSWER.exec(text) ?? [];
    if (header) {
      const report = { task: sender?.split('/').at(-1), text: text.slice(header.length) };
      return [{ ...turn, kind: 'context', ending: undefined, report: report.text.trim() ? report : undefined }];
    }
    if (kind !== 'context' || !isWholeBlock(text, NOTICE_TAG)) return [turn];
    const { agent_path, agent_id, status } = asObject(tryParseJson(tagContent(text, NOTICE_TAG) ?? ''));
    return [this.#withReport(turn, [[asString(agent_path ?? agent_id) ?? '', status]])];
  }

  #result(result: Turn): Turn {
    const task = take(this.#state.tasks, result.callId);
    if (task === undefined && !result.text.startsWith('{"status":{')) return result;
    const { agent_id, status, timed_out } = asObject(tryParseJson(result.text));
    if (task !== undefined && asString(agent_id)) remember(this.#state.tasks, asString(agent_id), task);
    return timed_out === undefined ? result : this.#withReport(result, Object.entries(asObject(status)));
  }

  #withReport(turn: Turn, statuses: readonly [string, unknown][]): Turn {
    const reports = statuses.flatMap(([agent, status]) => {
      const text = asString(asObject(status).completed);
      const hash = text && sha256(redact(text));
      if (!hash || recall(this.#state.delivered, agent) === hash) return [];
      remember(this.#state.delivered, agent, hash);
      return { task: recall(this.#state.tasks, agent), text };
    });
    if (reports.length === 0) return turn;
    const task = asString(reports.flatMap((report) => report.task ?? []).join('; '));
    return { ...turn, report: { task, text: reports.map(({ text }) => text).join('\n\n') } };
  }
}
