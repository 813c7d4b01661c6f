import { buildResult } from '../handoff/result/build-result.ts';
import type { WorkerResult, WorkerResultOptions, WorkerStatus, WorkerUsage } from '../handoff/result/worker-result.ts';
import { surroundingsOf } from './context.ts';

/**
 * A worker's result for its orchestrator: its own account beside what git shows. If git fails, the counts are zero and
 * a concern says why. It throws only for arguments that could not make a valid result.
 */
export function buildHandoff(
  taskId: string,
  status: WorkerStatus,
  summary: string,
  usage: Partial<WorkerUsage> | null = {},
  options: WorkerResultOptions = {},
): WorkerResult {
  return buildResult(surroundingsOf(options), taskId, status, summary, usage, options);
}
