// The places in which a sub-agent's final answer reaches its parent.
import type { Turn } from '../../transcript/turn.ts';
import { type ById, recall, remember } from '../reading/by-id.ts';
import { textAfter, withReport } from '../reading/reports.ts';
import { subagentId } from './subagent-logs.ts';
import { type Notification, readTaskOutput } from './task-news.ts';

const LAUNCHED = /^(?:Async agent launched|Remote agent launched|Spawned successfully)/;
const AGENT_ID = /^agent_?[Ii]d: ([\w@-]+)/m;
/** The lines below a report: the agent's id, its worktree, and its usage. */
const TRAILER_LINE = /^(?:agentId: |worktree\w+: |<usage>|(?:tool_uses|duration_ms): \d+(?:<\/usage>)?$)/;
const FORKED_SKILL = /^Skill "([^"\n]+)" completed \(forked execution\)\.\n\nResult:\n/;
/** Some versions give the agent's calls, or its whole log, as its output. */
const CALLS_OR_LOG = /^\[Tool: |^\[Truncated|^\{"/m;
const MESSAGE_OPENING = /^<(?:teammate|agent)-message\b([^<>]*)>/;

interface Said {
  readonly task: string | undefined;
  readonly text: string;
  readonly agent?: string;
}

export class AgentReports {
  /** What each sub-agent in the background was asked. */
  readonly #tasks: ById<string>;

  constructor(tasks: ById<string>) {
    this.#tasks = tasks;
  }

  /** The result of `Agent`, or of `Task` before it. */
  inAgentResult(result: Turn, task: string | undefined): Turn {
    if (!LAUNCHED.test(result.text)) return withReport(result, task, withoutTrailer(result.text));
    const id = AGENT_ID.exec(result.text)?.[1];
    if (id !== undefined && task !== undefined) remember(this.#tasks, id, task);
    return result;
  }

  inSkillResult(result: Turn): Turn {
    const forked = FORKED_SKILL.exec(result.text);
    return forked ? withReport(result, forked[1], result.text.slice(forked[0].length)) : result;
  }

  inTaskOutput(result: Turn, id: string | undefined): Turn {
    const { output, outcome, isAgents } = readTaskOutput(result.text);
    if (!isAgents || !outcome || outcome.running || outcome.failed) return result;
    const answer = textAfter(`\n${output}`, '\n--- RESULT ---\n');
    const said = answer ?? (CALLS_OR_LOG.test(output) ? undefined : output);
    return withReport(result, recall(this.#tasks, id), said, id === undefined ? [] : [subagentId(id)]);
  }

  /** One message may bring word from several agents. */
  inContext(turn: Turn, notifications: readonly Notification[]): Turn {
    const results = notifications.flatMap(({ id, summary, result, outcome }): Said[] => {
      const task = recall(this.#tasks, id) ?? /^Agent "(.+)"/.exec(summary)?.[1];
      return result === undefined || outcome?.failed ? [] : [{ task, text: result, agent: id && subagentId(id) }];
    });
    const said = [...results, ...teammateMessages(turn.text)];
    const tasks = said.flatMap(({ task }) => task ?? []);
    const agents = said.flatMap(({ agent }) => agent || []);
    return withReport(turn, tasks.join('; ') || undefined, said.map(({ text }) => text.trim()).join('\n\n'), agents);
  }
}

function withoutTrailer(text: string): string {
  const lines = text.trimEnd().split('\n');
  return lines.slice(0, lines.findLastIndex((line) => !TRAILER_LINE.test(line)) + 1).join('\n');
}

/** A message in JSON is the team's own traffic, such as a notice that an agent is idle. */
function teammateMessages(text: string): Said[] {
  if (!text.includes('-message>')) return [];
  return text.split(/^(?=<(?:teammate|agent)-message\b)/m).flatMap((block) => {
    const [opening, attributes = ''] = MESSAGE_OPENING.exec(block) ?? [];
    const end = block.search(/<\/(?:teammate|agent)-message>/);
    const body = opening === undefined || end < 0 ? '' : block.slice(opening.length, end).trim();
    const task = (/ summary="([^"]*)"/.exec(attributes) ?? / (?:teammate_id|from)="([^"]*)"/.exec(attributes))?.[1];
    return body === '' || body.startsWith('{"') ? [] : { task, text: body };
  });
}
