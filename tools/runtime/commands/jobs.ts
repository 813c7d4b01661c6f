import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { age } from '../../lib/text/wording.ts';
import { type ListedJob, listJobs } from '../jobs/listing.ts';
import { describeCounts } from './status-text.ts';

export const verb = defineVerb({
  usage: '',
  description: 'Verifies and lists every job, the latest first. It changes nothing.',
  options: {},
  examples: ['handoff runtime jobs'],
  exitCodes: { 0: "Listed, whatever the jobs' states", 1: 'An I/O failure', 2: 'Bad arguments or config' },
  run({ surroundings, io }) {
    const home = findHome(surroundings);
    const jobs = listJobs(home);
    if (jobs.length === 0) io.inform(`No jobs under ${home.stateFolder}. "handoff runtime job" starts one.`);
    for (const job of jobs) if (job.state === 'unreadable') io.warn(job.message);
    return { json: jobs, text: table(jobs.map((job) => cellsOf(job).map(oneLine))) };
  },
});

function cellsOf(job: ListedJob): string[] {
  if (job.state === 'unreadable') return [job.session, job.state, '', '', ''];
  return [job.session, job.state, describeCounts(job), age(job.updated_at), job.cwd];
}
