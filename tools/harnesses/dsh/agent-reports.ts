// A sub-agent answers in its call's result, in a job's output, or in a later message.
import type { Turn } from '../../transcript/turn.ts';
import { type ById, recall, remember } from '../reading/by-id.ts';
import { textAfter, withReport } from '../reading/reports.ts';

const STARTED = /^started (?:background subagent job|subagent) (\S+)$/;
const MESSAGE = /^Background subagent (\S+) (?:(reported:\n)|.*\n)/;
const JOB_COMPLETED = /\n\[status: completed[^\]\n]{0,200}\]$/;

export class AgentReports {
  /** What each sub-agent in the background was asked. */
  readonly #tasks: ById<string>;

  constructor(tasks: ById<string>) {
    this.#tasks = tasks;
  }

  inResult(result: Turn, task: string | undefined): Turn {
    const id = STARTED.exec(result.text)?.[1];
    if (id === undefined) return withReport(result, task, result.text);
    remember(this.#tasks, id, task ?? '');
    return result;
  }

  inJobOutput(result: Turn, jobId: string | undefined): Turn {
    const task = recall(this.#tasks, jobId);
    const end = task === undefined ? -1 : result.text.search(JOB_COMPLETED);
    return end < 0 ? result : withReport(result, task || undefined, result.text.slice(0, end));
  }

  inContext(turn: Turn): Turn {
    const [opening, id = '', isReport] = MESSAGE.exec(turn.text) ?? [];
    if (opening === undefined) return turn;
    const said = isReport ? turn.text.slice(opening.length) : textAfter(turn.text, '\nIts closing message:\n');
    return withReport(turn, recall(this.#tasks, id) || undefined, said, [id]);
  }
}
