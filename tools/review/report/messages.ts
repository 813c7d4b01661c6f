// The texts that travel between the two sides, apart from the round's brief.
import { readFileSync } from 'node:fs';
import { packagePath } from '../../lib/places/package-files.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { blockQuote, codeBlock } from '../../lib/text/markdown.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { loadTemplate } from '../../lib/text/template.ts';
import { commandLine } from '../../lib/text/wording.ts';
import type { CheckResult } from '../model/events.ts';
import { MAX_FINDINGS } from '../model/findings.ts';
import { type Note, openFindings, type Review } from '../model/review.ts';
import { asMessage, checkLine, findingLine, qaNotesOf } from '../model/wording.ts';
import type { Assignment } from '../reviewer/assignment.ts';
import type { PriorFinding } from '../reviewer/prior-findings.ts';

/** An `agent` goes on with the verbs. For a `loop`, whose carrier sends the revision, it only edits and replies. */
export type Reader = 'agent' | 'loop';

export function feedbackMessage(surroundings: Surroundings, review: Review, reader: Reader): string {
  const { id, title, current } = review;
  const { verdict } = current;
  const open = openFindings(review);
  const failed = verdict?.result === 'fail';
  const report = verdict && (failed ? verdict.notes : qaNotesOf(review, verdict));
  const findings = open.map((finding) => {
    const criterion = review.criteria.find((known) => known.id === finding.criterion);
    const details = [
      criterion && `Criterion ${criterion.id}: ${criterion.text}`,
      finding.evidence && `Evidence: ${oneLine(finding.evidence)}`,
    ];
    return [findingLine(finding), ...details].filter(Boolean).join('\n  ');
  });
  const answers = open.flatMap((finding) => ['--resolve', `${finding.id}=NOTE`]);
  const body = loadTemplate(
    'review-feedback.md',
    surroundings,
  )({
    id,
    title,
    round: String(current.round),
    result: failed ? 'failed' : 'passed',
    reviewer: verdict?.reviewer ?? '',
    goal: reader === 'loop' && review.goal ? blockQuote(review.goal) : '',
    report: report ? blockQuote(report) : '',
    findings: bullets(findings),
    failingChecks: current.checks
      .filter(({ passed }) => !passed)
      .map(failingCheckText)
      .join('\n'),
    revisionCommand:
      failed && reader === 'agent'
        ? commandLine(['handoff', 'review', 'revision', id, ...answers], surroundings.platform)
        : '',
    replyLines: failed && reader === 'loop' ? open.map((finding) => `${finding.id}: what you changed`).join('\n') : '',
    completeCommand: failed ? '' : `handoff review complete ${id}`,
  });
  return asMessage("A reviewer's report, for the implementer.", body);
}

/** The brief and all else that a reviewer should know before judging. */
export function assignmentText(surroundings: Surroundings, assignment: Assignment): string {
  const noteLine = ({ actor, round, text }: Note): string => oneLine(`${actor}, round ${round}: ${text}`);
  const collisions = assignment.collisionContext.map(({ id, title, developer, overlap, bothAddMigrations }) => {
    const causes = [
      overlap.length > 0 && `overlaps in ${overlap.join(', ')}`,
      bothAddMigrations && 'also adds a migration',
    ];
    return oneLine(`${id} "${title}" by ${developer} ${causes.filter(Boolean).join(', and ')}`);
  });
  return loadTemplate(
    'review-assignment.md',
    surroundings,
  )({
    brief: assignment.brief.trimEnd(),
    priorFindings: bullets(assignment.priorFindings.map(priorFindingLine)),
    notes: bullets(assignment.notes.map(noteLine)),
    reflectNotes: bullets(assignment.reflectNotes.map(noteLine)),
    collisions: bullets(collisions),
  });
}

/** `laterParts` is what follows the brief's first part. `mend` is the reviewer's own earlier answer and why it was refused. */
export function reviewerPrompt(
  surroundings: Surroundings,
  review: Review,
  assignment: Assignment,
  laterParts: string,
  mend?: { answer: string; fault: string },
): string {
  const body = loadTemplate(
    'review-prompt.md',
    surroundings,
  )({
    title: reviewTitle(review),
    checklist: readFileSync(packagePath('refs', 'REVIEW-CHECKLIST.md'), 'utf8').trim().replace(/^#/gm, '##'),
    preset: review.settings.preset ?? '',
    // They go with the assignment, so that a user's own template has them too.
    assignment: [assignmentText(surroundings, assignment).trimEnd(), laterParts].join('\n\n').trimEnd(),
    parts: assignment.parts > 1 ? String(assignment.parts) : '',
    criterionIds: review.criteria.map(({ id }) => id).join(', '),
    maxFindings: String(MAX_FINDINGS),
    fault: mend ? blockQuote(mend.fault) : '',
    refusedAnswer: mend ? blockQuote(mend.answer) : '',
  });
  return asMessage(`${reviewTitle(review)}.`, body);
}

export function reviewTitle({ title, current }: Review): string {
  return `Review: ${title} (round ${current.round})`;
}

/** With the end of its output, which an implementer in a sandbox may have no way to get. */
function failingCheckText(check: CheckResult): string {
  const output = check.output.trim();
  return `- ${checkLine(check)}${output && `\n${codeBlock(output, 'text')}`}`;
}

function priorFindingLine(finding: PriorFinding): string {
  const { status, round, file, line, linesChanged, currentLine, currentFile } = finding;
  const what = line === undefined ? 'its file' : 'its line';
  const moved = currentLine !== null && currentLine !== line ? `, and is now line ${currentLine}` : '';
  const change = file === undefined ? '' : `; ${what} has ${linesChanged ? 'changed' : 'NOT changed'} since${moved}`;
  const renamed = currentFile !== null && currentFile !== file ? ` The file is now ${oneLine(currentFile)}.` : '';
  return `${findingLine(finding)}\n  Raised in round ${round}, now ${status}${change}.${renamed}`;
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}
