import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { statusOfStored } from '../jobs/status.ts';
import { jobFiles, readJob } from '../jobs/store.ts';
import { FAILURE_EXIT_CODES, SESSION } from './shared-options.ts';
import { describeStatus } from './status-text.ts';

export const verb = defineVerb({
  usage: '--session S',
  description:
    "Verifies a job's checkpoint and journal, says how far it has come, and names the failed and skipped steps.",
  options: { session: SESSION },
  examples: ['handoff runtime status --session release'],
  exitCodes: { 0: "Reported, whatever the job's state", 4: 'No such job', ...FAILURE_EXIT_CODES },
  run({ options, surroundings }) {
    const status = statusOfStored(readJob(jobFiles(findHome(surroundings), options.session)));
    return { json: status, text: describeStatus(status) };
  },
});
