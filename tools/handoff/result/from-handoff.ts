import type { Home } from '../../lib/handoff-root.ts';
import { currentPayload } from '../build/current-payload.ts';
import { gateHandoff } from '../gate.ts';
import { withLatestTurns } from '../sessions/latest-turns.ts';
import { type Located, locateHandoff } from '../store/locate.ts';
import { withView } from '../store/view.ts';
import type { WorkerUsage } from './worker-result.ts';

export interface RecordedWork {
  readonly usage: Partial<WorkerUsage>;
  /** What the gate objects to. */
  readonly concerns: readonly string[];
}

/** What a worker's handoff shows. A broken seal is a concern, and nothing behind it is believed. */
export function recordedWork(home: Home, reference: string, warn: (message: string) => void): Promise<RecordedWork> {
  return withLatestTurns(home, locateHandoff(home, reference), warn, (latest) => workIn(home, latest));
}

async function workIn(home: Home, located: Located): Promise<RecordedWork> {
  const { reasons } = await gateHandoff(home, located);
  const concerns = reasons.map(({ message }) => message);
  if (reasons.some(({ code }) => code === 'seal_broken')) return { usage: {}, concerns };
  const { metrics, startedAt, endedAt } = withView(located.folder, currentPayload);
  const durationMs = startedAt && endedAt ? Date.parse(endedAt) - Date.parse(startedAt) : 0;
  return { usage: { tokensUsed: metrics.tokensUsed ?? 0, toolCallCount: metrics.toolCalls, durationMs }, concerns };
}
