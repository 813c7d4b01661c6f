import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { statusOfStored } from '../jobs/status.ts';
import { jobFiles, readJob } from '../jobs/store.ts';
import { describeStatus } from './job-output.ts';
import { FAILURE_EXIT_CODES, SESSION } from './shared-options.ts';

export const verb = defineVerb({
  usage: '--session S',
  description: "Verifies a job's checkpoint and journal, and says how far it has come. It changes nothing.",
  options: { session: SESSION },
  examples: ['handoff runtime status --session release'],
  exitCodes: { 0: "Reported, whatever the job's state", 4: 'No checkpoint', ...FAILURE_EXIT_CODES },
  run({ options, surroundings }) {
    const status = statusOfStored(readJob(jobFiles(findHome(surroundings), options.session)));
    return { json: status, text: describeStatus(status) };
  },
});
