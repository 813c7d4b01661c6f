// Commands and sub-agents go on in the background as jobs. Their ends come in a notice, or when the agent asks `hub`.
import { asObjects, asString, type JsonObject } from '../../../../lib/json/json.ts';
import { type Outcome, STOPPED } from '../../../reading/background-commands.ts';

const NOTICE_FRAME = /^<system-notice>\n.*\n|\n<\/system-notice>\s*$/g;
const EXIT_LINE = /\nCommand exited with code (\d+)/;
const STOPPED_LINE = /^\[?Command (?:timed out|aborted|cancelled)/m;
const WALL_TIME = '\nWall time: ';

export interface JobEnd {
  readonly id: string;
  readonly text: string;
  /** Only where the harness says so. */
  readonly hasFailed?: boolean;
}

/** A notice about several jobs has a heading for each. */
export function endsInNotice(notice: string, details: JsonObject): JobEnd[] {
  const jobs = asObjects(details.jobs);
  const body = notice.replace(NOTICE_FRAME, '');
  if (jobs.length === 1) return [{ id: idOf(jobs[0]?.jobId), text: body }];
  const headings = jobs.map(
    ({ jobId, label }) => `\n── Job ${idOf(jobId)}${asString(label) ? ` (${label})` : ''} ──\n`,
  );
  return jobs.map(({ jobId }, index) => {
    const [, fromHeading = ''] = body.split(headings[index] as string, 2);
    const [text = ''] = fromHeading.split(headings[index + 1] ?? '\0', 1);
    return { id: idOf(jobId), text };
  });
}

export function endsInSnapshot(details: JsonObject): JobEnd[] {
  const cancelled = asObjects(details.cancelled).filter(({ status }) => status === 'cancelled');
  return [...asObjects(details.jobs), ...cancelled]
    .filter(({ status }) => status !== 'running')
    .map(({ id, status, resultText, errorText }) => ({
      id: idOf(id),
      text: asString(resultText ?? errorText) ?? '',
      hasFailed: status !== 'completed',
    }));
}

export function idOf(value: unknown): string {
  return asString(value) ?? '';
}

/** Success is stored without an exit code, so it is known only from a whole report that tells of no other ending. */
export function outcomeOf({ text, hasFailed }: JobEnd): Outcome {
  const footer = text.includes(WALL_TIME) ? text.slice(text.lastIndexOf(WALL_TIME)) : undefined;
  const code = EXIT_LINE.exec(footer ?? text)?.[1];
  if (code !== undefined) return { exitCode: Number(code) };
  if (hasFailed ?? STOPPED_LINE.test(text)) return STOPPED;
  return hasFailed === false || (footer !== undefined && !footer.trim().includes('\n')) ? { exitCode: 0 } : {};
}
