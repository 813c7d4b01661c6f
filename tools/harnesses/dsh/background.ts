// A command in the background is answered at once with a job's id. Its exit code comes later, under that id.
import type { Turn } from '../../transcript/turn.ts';

const MAX_JOBS = 50;
const STARTED = /^started background job (\S+)$/;
const COMPLETION_NOTICE = /^background job (\S+) .* finished \[status: completed, exit code: (\d+)\]/s;
const FINAL_STATUS = /\[status: completed, exit code: (\d+)\]\s*$/;

export interface Job {
  readonly id: string;
  readonly callId: string | undefined;
}

export class BackgroundJobs {
  readonly #jobs: Job[];

  constructor(jobs: Job[]) {
    this.#jobs = jobs;
  }

  /** Whether this result of a command only says that it was started. */
  started(callId: string | undefined, result: string): boolean {
    const id = STARTED.exec(result)?.[1];
    if (id !== undefined && this.#jobs.push({ id, callId }) > MAX_JOBS) this.#jobs.shift();
    return id !== undefined;
  }

  afterNotice(notice: string): Turn[] {
    const [, id, exitCode] = COMPLETION_NOTICE.exec(notice) ?? [];
    return this.#secondResult(id, exitCode, '');
  }

  afterOutput(id: string, output: string): Turn[] {
    return this.#secondResult(id, FINAL_STATUS.exec(output)?.[1], output);
  }

  #secondResult(id: string | undefined, exitCode: string | undefined, text: string): Turn[] {
    const job = this.#jobs.findLast((started) => started.id === id);
    return job && exitCode ? [{ kind: 'result', callId: job.callId, text, exitCode: Number(exitCode) }] : [];
  }
}
