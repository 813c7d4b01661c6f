import { startProgress } from '../lib/cli/progress.ts';
import { defineVerb } from '../lib/cli/verb.ts';
import { oneLine } from '../lib/text/printable.ts';
import { findReviewHome } from '../review/store/checkouts.ts';
import type { Item } from './exchange.ts';
import { reportText } from './report.ts';
import { chooseScope } from './request.ts';
import { sync } from './sync.ts';
import { countItems } from './wording.ts';

export const verb = defineVerb({
  usage: '[REMOTE] [--project P]... [--dry-run]',
  description: [
    'Exchanges handoffs and reviews through the branch handoff-sync of a git repository, given by its URL or path.',
    'It sends only the projects that you name, here or as sync.projects in your own config. With none, it only takes in.',
    "A handoff goes with its whole redacted conversation, and a review with its snapshots' files as they are.",
  ].join('\n'),
  positionals: ['[REMOTE]'],
  options: {
    project: { type: 'string', value: 'P', multiple: true, help: 'A project to exchange; repeatable' },
    'dry-run': { type: 'boolean', help: 'Fetch, list all that would go and come, and send and store nothing' },
  },
  examples: [
    'handoff sync git@example.com:team/handoffs.git --project shop --dry-run',
    'handoff sync /mnt/share/handoffs.git --project shop',
    'handoff sync',
  ],
  exitCodes: {
    0: 'Done, also where a history has diverged',
    1: 'The remote could not be reached or written; or something was refused or held back, and the rest was exchanged',
    2: 'Bad arguments or config, or no remote is named',
    3: "The remote's last commit lacks the signature that your git config asks for",
  },
  run({ positionals: [named], options, surroundings, io }) {
    const home = findReviewHome(surroundings);
    const request = { ...chooseScope(home, named, options.project), isDryRun: options['dry-run'] };
    const { remote, projects, isDryRun } = request;
    const progress = startProgress(io);
    const onSending = (items: readonly Item[]): void => {
      progress.clear();
      const names = oneLine([...new Set(items.map(({ project }) => project))].join(', '));
      io.inform(`Sending ${countItems(items)} of ${names} to ${remote.shown}.`);
    };
    try {
      const report = sync(home, request, { onStep: progress.update, onSending });
      progress.clear();
      for (const warning of report.warnings) io.warn(warning);
      const ok = report.refused.length + report.withheld.length === 0 && report.pushFailure === null;
      return {
        exitCode: ok ? 0 : 1,
        text: reportText(request, report),
        json: { ok, dryRun: isDryRun, remote: remote.shown, projects, ...report },
      };
    } finally {
      progress.clear();
    }
  },
});
