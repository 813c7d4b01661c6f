import { asKitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { type JobStatus, statusOfStored } from './status.ts';
import { type JobFiles, listJobFiles, readJob, sessionOf } from './store.ts';

export type ListedJob =
  | (JobStatus & { readonly cwd: string; readonly created_at: string; readonly updated_at: string })
  | { readonly session: string; readonly state: 'unreadable'; readonly code: string; readonly message: string };

/** Every job, verified. Those that cannot be read come first, and then the one that was last at work. */
export function listJobs(home: Home): ListedJob[] {
  const timeOf = (job: ListedJob): number =>
    job.state === 'unreadable' ? Number.MAX_VALUE : Date.parse(job.updated_at);
  return listJobFiles(home)
    .map(describeJob)
    .sort((one, other) => timeOf(other) - timeOf(one));
}

function describeJob(files: JobFiles): ListedJob {
  try {
    const stored = readJob(files);
    const { cwd, created_at } = stored.plan;
    return { ...statusOfStored(stored), cwd, created_at, updated_at: stored.records.at(-1)?.time ?? created_at };
  } catch (error) {
    const fault = asKitError(error);
    if (!fault) throw error;
    return { session: sessionOf(files), state: 'unreadable', code: fault.code, message: fault.message };
  }
}
