import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { defineVerb } from '../../lib/cli/verb.ts';
import { writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { buildResult } from '../result/build-result.ts';
import { recordedWork } from '../result/from-handoff.ts';
import { WORKER_STATUSES } from '../result/worker-result.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';

export const verb = defineVerb({
  usage: '--task ID --status STATUS --summary TEXT [OPTIONS]',
  description: "Prints a worker's result for its orchestrator, as JSON: its own account beside what git shows.",
  options: {
    task: { type: 'string', value: 'ID', required: true, help: "The task's id" },
    status: {
      type: 'string',
      value: 'STATUS',
      required: true,
      choices: WORKER_STATUSES,
      help: WORKER_STATUSES.join(', '),
    },
    summary: { type: 'string', value: 'TEXT', required: true, help: 'What was done' },
    base: { type: 'string', value: 'REF', help: 'Count the commits since this ref too' },
    from: {
      type: 'string',
      value: 'HANDOFF',
      help: "Take the metrics from this handoff, and the gate's objections as concerns",
    },
    diff: { type: 'boolean', help: 'Include the unified diff' },
    output: { type: 'string', value: 'FILE', help: 'Save the result there; it is then printed only with --json' },
  },
  examples: ['handoff result --task T-12 --status complete --summary "Added the tax module" --base main'],
  exitCodes: { ...EXIT_CODES_WITH_ID, 0: 'Done; a failure of git is a concern in the result', 1: 'A write failed' },
  async run({ options: { task, status, summary, base, from, diff, output }, surroundings, io }) {
    const recorded = from === undefined ? undefined : await recordedWork(findHome(surroundings), from);
    const result = buildResult(surroundings, task, status, summary, recorded?.usage, {
      base,
      diff,
      concerns: recorded?.concerns,
    });
    const text = `${printableJson(result, 2)}\n`;
    if (output === undefined || output === '-') return { text, json: result };
    const file = path.resolve(surroundings.cwd, output);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileAtomic(file, text);
    io.inform(`Saved to ${output}.`);
    return { json: result };
  },
});
