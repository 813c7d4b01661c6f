import { asObject, asString, tryParseJson } from '../../lib/json/json.ts';
import type { PlanChange, Report, Turn } from '../../transcript/turn.ts';
import { type ById, remember, take } from '../reading/by-id.ts';
import type { Followed } from '../reading/tool-follower.ts';
import { insideTag, withoutEntities } from '../reading/xml-text.ts';
import { NOTIFICATION } from './runs.ts';

const PLAN_TOOL = 'exit_plan_mode';
const AGENT_TOOLS = ['agent', 'task'];
const APPROVED = /^(?:User|Leader) approved/;
const REJECTED =
  /^(?:Plan execution was not approved|Leader rejected|\[Operation Cancelled\] Reason: User did not allow)/;
const NO_REPORT = /^(?:Background agent launched|Fork started|Agent was cancelled|\(subagent produced no)/;
const AGENT_ENDED = /^Agent "(.*)" completed\.$/s;

/** The calls of these tools that have no result yet. */
export type AwaitedCalls = ById<{ readonly tool: string; readonly task: string | undefined }>;

export class PlansAndReports {
  readonly #awaited: AwaitedCalls;

  constructor(awaited: AwaitedCalls) {
    this.#awaited = awaited;
  }

  read(turn: Turn): Followed {
    if (turn.kind === 'call') return [this.#call(turn)];
    if (turn.kind === 'result') return [this.#result(turn)];
    const report = turn.kind === 'context' ? reportInNotices(turn.text) : undefined;
    return [report ? { ...turn, report } : turn];
  }

  #call(call: Turn): Turn {
    const { tool = '', callId, text } = call;
    if (tool !== PLAN_TOOL && !AGENT_TOOLS.includes(tool)) return call;
    const { plan, description } = asObject(tryParseJson(text));
    remember(this.#awaited, callId, { tool, task: asString(description) });
    return tool === PLAN_TOOL ? { ...call, plan: { status: 'proposed', text: asString(plan) } } : call;
  }

  #result(result: Turn): Turn {
    const call = take(this.#awaited, result.callId);
    if (call?.tool === PLAN_TOOL) return { ...result, plan: verdictIn(result.text) };
    const isReport = call && !result.failed && !NO_REPORT.test(result.text);
    return isReport ? { ...result, report: { task: call.task } } : result;
  }
}

function verdictIn(text: string): PlanChange | undefined {
  if (APPROVED.test(text)) return { status: 'approved' };
  return REJECTED.test(text) ? { status: 'rejected' } : undefined;
}

/** Agents in the background that end together are reported in one message. */
function reportInNotices(text: string): Report | undefined {
  const [, ...notices] = text.split(NOTIFICATION);
  const reports = notices.flatMap((notice) => {
    const task = AGENT_ENDED.exec(insideTag(notice, 'summary') ?? '')?.[1];
    const result = insideTag(notice, 'result');
    return task === undefined || !result ? [] : { task, result };
  });
  if (reports.length === 0) return undefined;
  return {
    task: withoutEntities(reports.map(({ task }) => task).join('; ')),
    text: withoutEntities(reports.map(({ result }) => result).join('\n\n')),
  };
}
