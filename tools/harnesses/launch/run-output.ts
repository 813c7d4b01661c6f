// Reading what a headless run printed.

import { isObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { cutMiddle } from '../../lib/text/budget.ts';
import type { FinishedRun, HeadlessOutcome } from '../contract/program.ts';

const MAX_COMPLAINT_BYTES = 2000;

/** The JSON objects on lines of their own. Warnings and banners between them are passed over. */
export function eventsIn(output: string): JsonObject[] {
  return output.split('\n').map(tryParseJson).filter(isObject);
}

/** Why a run failed, for one that did not say so in its own format. */
export function describeFailure({ exitCode, stdout, stderr }: FinishedRun): string {
  const complaint = stderr.trim() || (eventsIn(stdout).length === 0 ? stdout.trim() : '');
  const ending = exitCode === null ? 'It was ended by a signal' : `It exited with code ${exitCode}`;
  if (complaint === '') return `${ending}, without an answer.`;
  return `${ending}: ${cutMiddle(redact(complaint), MAX_COMPLAINT_BYTES).text}`;
}

/** For a harness that prints nothing but its answer. A run that gives none has failed, whatever its exit code. */
export function plainAnswer(run: FinishedRun): HeadlessOutcome {
  const text = run.stdout.trim();
  return run.exitCode === 0 && text !== '' ? { ok: true, text } : { ok: false, error: describeFailure(run) };
}
