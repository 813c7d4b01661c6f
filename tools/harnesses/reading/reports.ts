import { ellipsize } from '../../lib/text/budget.ts';
import type { Turn } from '../../transcript/turn.ts';

const MAX_TASK_LENGTH = 120;

/** The turn, marked as a sub-agent's report if it has `text` to report. */
export function withReport(
  turn: Turn,
  task: string | undefined,
  text: string | undefined,
  agents: readonly string[] = [],
): Turn {
  const said = text?.trim();
  if (!said || turn.report) return turn;
  const report = { task: task && shortTask(task), text: said === turn.text.trim() ? undefined : said };
  return { ...turn, report: agents.length > 0 ? { ...report, agents } : report };
}

export function shortTask(task: string): string {
  return ellipsize(task.trim().split('\n', 1)[0] ?? '', MAX_TASK_LENGTH);
}

/** What follows the first `marker`, if the text has one. */
export function textAfter(text: string, marker: string): string | undefined {
  const start = text.indexOf(marker);
  return start < 0 ? undefined : text.slice(start + marker.length);
}
