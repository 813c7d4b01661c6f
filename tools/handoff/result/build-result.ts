import { messageOf } from '../../lib/errors/errors.ts';
import { conform, loadSchema } from '../../lib/json/schema.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { redact, redactStrings } from '../../lib/redaction/redact.ts';
import { type ObservedWork, observeWork } from './observe-work.ts';
import type { WorkerResult, WorkerResultOptions, WorkerStatus, WorkerUsage } from './worker-result.ts';

type ResultOptions = Omit<WorkerResultOptions, 'cwd' | 'env'>;

/** The worker's own account beside what git shows. A failure of git is a concern in the result, not an error. */
export function buildResult(
  surroundings: Surroundings,
  taskId: string,
  status: WorkerStatus,
  summary: string,
  usage: Partial<WorkerUsage> | null = {},
  options: ResultOptions = {},
): WorkerResult {
  const { tokensUsed = 0, toolCallCount = 0, durationMs = 0 } = usage ?? {};
  const work = observeOrExplain(surroundings, options);
  const draft = {
    taskId,
    status,
    summary,
    diff: '',
    filesChanged: work.filesChanged,
    concerns: redactStrings([...(options.concerns ?? []), ...work.concerns]),
    suggestions: redactStrings([...(options.suggestions ?? []), ...work.suggestions]),
    metrics: { ...work.metrics, tokensUsed, toolCallCount, durationMs },
  };
  const result = conform<WorkerResult>(draft, loadSchema('worker-result'), 'The worker result', 'invalid_input');
  // The diff joins after the check, which would count its characters one by one.
  return { ...result, summary: redact(summary), diff: work.diff };
}

function observeOrExplain(surroundings: Surroundings, { base, diff = false }: ResultOptions): ObservedWork {
  try {
    return observeWork(surroundings, base ?? 'HEAD', diff);
  } catch (error) {
    return {
      diff: '',
      filesChanged: [],
      metrics: { linesAdded: 0, linesRemoved: 0, filesCreated: 0, filesModified: 0 },
      concerns: [`The changes could not be read from git, so the zeros are not a measurement. ${messageOf(error)}`],
      suggestions: [
        'Check that git is installed, that the folder is a git repository and that the base exists; then try again.',
      ],
    };
  }
}
