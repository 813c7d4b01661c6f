// Claude Code tells of a task in the background in tagged text: unasked in a notification, or as a tool's result.
import { type Outcome, RUNNING, STOPPED } from '../reading/background-commands.ts';
import { firstTagContent, tagContent } from '../reading/tagged-blocks.ts';
import { withoutEntities } from '../reading/xml-text.ts';

const NOTIFICATION_TAGS = ['task-notification', 'bash-notification', 'agent-notification'];
const ID_TAGS = ['task-id', 'shell-id', 'agent-id'];
/** Anchored at the end, as the summary begins with the model's own description of the command. */
const EXIT_IN_SUMMARY = /exit code (\d+)\)?\.?$/;
const FREE_TEXT = /<(?:output|stdout|stderr|result)>/;

export interface Notification {
  readonly id: string | undefined;
  readonly callId: string | undefined;
  readonly summary: string;
  /** A sub-agent's final answer. */
  readonly result: string | undefined;
  /** Absent where it only tells of progress. */
  readonly outcome: Outcome | undefined;
}

export interface TaskOutput {
  readonly output: string;
  readonly outcome: Outcome | undefined;
  readonly isAgents: boolean;
}

/** Several may arrive in one message, and inside a reminder. */
export function notificationsIn(text: string): Notification[] {
  if (!text.includes('-notification>')) return [];
  return NOTIFICATION_TAGS.flatMap((tag) => {
    const closed = text.split(`</${tag}>`).slice(0, -1);
    return closed.flatMap((block) => (block.includes(`<${tag}>`) ? readNotification(block) : []));
  });
}

/** The result of `TaskOutput`, or of `BashOutput` before it. */
export function readTaskOutput(text: string): TaskOutput {
  const head = headOf(text);
  const output = tagContent(text, 'output');
  const streams = head.includes('<task_id>') ? [output] : [tagContent(text, 'stdout'), tagContent(text, 'stderr')];
  return {
    output: streams.flatMap((stream) => stream?.trim() ?? []).join('\n'),
    outcome: outcomeOf(firstTagContent(head, 'status'), firstTagContent(head, 'exit_code')),
    isAgents: firstTagContent(head, 'task_type')?.endsWith('_agent') === true,
  };
}

function readNotification(block: string): Notification {
  const head = headOf(block);
  const summary = firstTagContent(head, 'summary') ?? '';
  const result = tagContent(block, 'result');
  return {
    id: ID_TAGS.map((tag) => firstTagContent(head, tag)).find(Boolean),
    callId: firstTagContent(head, 'tool-use-id'),
    summary,
    // Newer versions escape it, and then leave no angle bracket in it.
    result: result && (result.includes('<') ? result : withoutEntities(result)),
    outcome: outcomeOf(firstTagContent(head, 'status'), EXIT_IN_SUMMARY.exec(summary)?.[1]),
  };
}

/** The fields, without the output after them, which could pose as one. */
function headOf(text: string): string {
  return text.slice(0, FREE_TEXT.exec(text)?.index);
}

function outcomeOf(status: string | undefined, exitCode: string | undefined): Outcome | undefined {
  if (status === 'running' || status === 'pending') return RUNNING;
  if (status === 'killed' || status === 'stopped') return STOPPED;
  if (exitCode !== undefined && /^-?\d+$/.test(exitCode)) return { exitCode: Number(exitCode) };
  if (status === undefined) return undefined;
  return status === 'completed' ? {} : STOPPED;
}
