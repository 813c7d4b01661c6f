import { messageOf } from '../../lib/errors/errors.ts';
import { conform, loadSchema } from '../../lib/json/schema.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { redact, redactId, redactStrings } from '../../lib/redaction/redact.ts';
import { type ObservedWork, observeWork } from './observe-work.ts';
import type { WorkerResult, WorkerResultOptions, WorkerStatus, WorkerUsage } from './worker-result.ts';

/** The worker's own account. */
export interface Claim {
  readonly taskId: string;
  readonly status: WorkerStatus;
  readonly summary: string;
  readonly usage: Partial<WorkerUsage>;
  readonly concerns: readonly string[];
  readonly suggestions: readonly string[];
}

type ResultOptions = Pick<WorkerResultOptions, 'base' | 'diff'>;

const NO_WORK: ObservedWork = {
  diff: '',
  filesChanged: [],
  metrics: { linesAdded: 0, linesRemoved: 0, filesCreated: 0, filesModified: 0 },
  concerns: [],
  suggestions: [],
};

/** The claim beside what git shows. A failure of git is a concern in the result, not an error. */
export function buildResult(surroundings: Surroundings, claim: Claim, options: ResultOptions): WorkerResult {
  return resultOf(claim, observeOrExplain(surroundings, options));
}

/** The result of the claim alone. Where it could not be valid, the `invalid_input` names the field. */
export function checkClaim(claim: Claim): WorkerResult {
  return resultOf(claim, NO_WORK);
}

function resultOf({ taskId, status, summary, usage, concerns, suggestions }: Claim, work: ObservedWork): WorkerResult {
  const { tokensUsed = 0, toolCallCount = 0, durationMs = 0 } = usage;
  const draft = {
    taskId,
    status,
    summary,
    diff: '',
    filesChanged: redactStrings(work.filesChanged),
    concerns: redactStrings([...concerns, ...work.concerns]),
    suggestions: redactStrings([...suggestions, ...work.suggestions]),
    metrics: { ...work.metrics, tokensUsed, toolCallCount, durationMs },
  };
  const result = conform<WorkerResult>(draft, loadSchema('worker-result'), 'The worker result', 'invalid_input');
  // The diff joins after the check, which would count its characters one by one.
  return { ...result, taskId: redactId(taskId), summary: redact(summary), diff: work.diff };
}

function observeOrExplain(surroundings: Surroundings, { base, diff = false }: ResultOptions): ObservedWork {
  try {
    return observeWork(surroundings, base ?? 'HEAD', diff);
  } catch (error) {
    return {
      ...NO_WORK,
      concerns: [`The changes could not be read from git, so the zeros are not a measurement. ${messageOf(error)}`],
      suggestions: [
        'Check that git is installed, that the folder is a git repository and that the base exists; then try again.',
      ],
    };
  }
}
