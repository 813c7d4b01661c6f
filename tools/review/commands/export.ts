import { defineVerb } from '../../lib/cli/verb.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { annotationsOf } from '../report/findings/annotations.ts';
import { sarifOf } from '../report/findings/sarif.ts';
import { traceFindings } from '../report/findings/standing.ts';
import { reviewMarkdown } from '../report/markdown.ts';
import { findingView, viewOf } from '../report/view.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { locateReview } from '../store/locate.ts';
import { readReview } from '../store/read.ts';
import { isStale } from '../worktree/staleness.ts';
import { NEEDLESS_AS_OPTION, READING_EXIT_CODES, warnOfNeedlessActor } from './common.ts';

export const verb = defineVerb({
  usage: '[ID] [--format markdown|sarif|github]',
  description: [
    'Prints the review as Markdown, for a pull request. "sarif" is for code scanning and "github" for the annotations',
    'of a workflow: both give the findings that are not yet verified or waived. --json gives all findings as data.',
  ].join('\n'),
  positionals: ['[ID]'],
  options: {
    format: {
      type: 'string',
      value: 'markdown|sarif|github',
      choices: ['markdown', 'sarif', 'github'],
      help: 'What to print (markdown)',
    },
    ...NEEDLESS_AS_OPTION,
  },
  examples: ['handoff review export > review.md', 'handoff review export --format sarif > review.sarif'],
  exitCodes: READING_EXIT_CODES,
  run({ positionals: [id], options, surroundings, io }) {
    warnOfNeedlessActor(io, options);
    const home = findReviewHome(surroundings);
    const stored = readReview(locateReview(home, id));
    const { review } = stored;
    const [view, stale, findings] = [viewOf(review), isStale(home, stored), traceFindings(home, stored)];
    const markdown = reviewMarkdown(view, stale);
    const { status, round, verdict } = view;
    const json = { id: review.id, markdown, status, round, verdict, stale, findings: findings.map(findingView) };
    if (options.format === 'sarif') {
      const sarif = sarifOf(review, findings);
      return { text: printableJson(sarif, 2), json: { ...json, sarif } };
    }
    if (options.format === 'github') {
      const annotations = annotationsOf(review, findings);
      return { text: annotations.join('\n'), json: { ...json, annotations } };
    }
    return { text: markdown, json };
  },
});
