import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { defineVerb, type Invocation, type Outcome } from '../../lib/cli/verb.ts';
import { writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { buildResult } from '../result/build-result.ts';
import { type RecordedWork, recordedWork } from '../result/from-handoff.ts';
import { WORKER_STATUSES, type WorkerResult } from '../result/worker-result.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';

export interface ResultOutcome extends Outcome {
  readonly json: WorkerResult;
}

const OPTIONS = {
  task: { type: 'string', value: 'ID', required: true, help: "The task's id" },
  status: {
    type: 'string',
    value: 'STATUS',
    required: true,
    choices: WORKER_STATUSES,
    help: WORKER_STATUSES.join(', '),
  },
  summary: { type: 'string', value: 'TEXT', required: true, help: 'What was done' },
  concern: { type: 'string', value: 'TEXT', multiple: true, help: 'What the orchestrator should know; repeatable' },
  suggestion: { type: 'string', value: 'TEXT', multiple: true, help: 'What it might do next; repeatable' },
  base: { type: 'string', value: 'REF', help: 'Count the commits since this ref too' },
  from: {
    type: 'string',
    value: 'HANDOFF',
    help: "Take the metrics from this handoff, and the gate's objections as concerns",
  },
  diff: { type: 'boolean', help: 'Include the unified diff' },
  output: { type: 'string', value: 'FILE', help: 'Save the result there; it is then printed only with --json' },
} as const;

export const verb = defineVerb({
  usage: '--task ID --status STATUS --summary TEXT [OPTIONS]',
  description: "Prints a worker's result for its orchestrator, as JSON: its own account beside what git shows.",
  options: OPTIONS,
  examples: ['handoff result --task T-12 --status complete --summary "Added the tax module" --base main'],
  exitCodes: { ...EXIT_CODES_WITH_ID, 0: 'Done; a failure of git is a concern in the result', 1: 'A write failed' },
  // Synchronous without --from, as the library's `buildHandoff` must be.
  run(invocation): ResultOutcome | Promise<ResultOutcome> {
    const { options, surroundings, io } = invocation;
    if (options.from === undefined) return deliver(invocation, { usage: {}, concerns: [] });
    return recordedWork(findHome(surroundings), options.from, io.warn).then((recorded) =>
      deliver(invocation, recorded),
    );
  },
});

function deliver({ options, surroundings, io }: Invocation<typeof OPTIONS>, recorded: RecordedWork): ResultOutcome {
  const { task: taskId, status, summary, base, diff, output } = options;
  const concerns = [...options.concern, ...recorded.concerns];
  const claim = { taskId, status, summary, usage: recorded.usage, concerns, suggestions: options.suggestion };
  const result = buildResult(surroundings, claim, { base, diff });
  const text = `${printableJson(result, 2)}\n`;
  if (output === undefined || output === '-') return { text, json: result };
  const file = path.resolve(surroundings.cwd, output);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileAtomic(file, text);
  io.inform(`Saved to ${output}.`);
  return { json: result };
}
