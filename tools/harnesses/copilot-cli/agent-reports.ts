import type { Turn } from '../../transcript/turn.ts';
import { textAfter, withReport } from '../reading/reports.ts';

const FINISHED_AGENT = /^Agent (?:completed|is idle)\b/;
const DESCRIPTION = /\bdescription: (.+?)(?:, elapsed: |$)/;

/** A sub-agent that runs in the foreground answers in the result of `task` itself. */
export function withTaskReport(result: Turn, task: string | undefined): Turn {
  return result.text.startsWith('Agent started in background') ? result : withReport(result, task, result.text);
}

/** `read_agent` gives a line about the agent, and then its one result or each of its turns. */
export function withAgentReport(result: Turn): Turn {
  const [header = ''] = result.text.split('\n', 1);
  if (!FINISHED_AGENT.test(header)) return result;
  const body = result.text.slice(header.length).trimStart();
  const said = body.startsWith('[Turn ') ? body.split(/^\[Turn \d+\]\n/m).at(-1) : textAfter(body, 'Result:\n');
  return withReport(result, DESCRIPTION.exec(header)?.[1], said);
}
