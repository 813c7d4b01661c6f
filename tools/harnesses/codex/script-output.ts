import { asInteger, asLabel } from '../../lib/json/json.ts';
import { observedExitCode } from './outputs.ts';

const HEADER =
  /^Script (completed|failed|terminated|running with cell ID (\S+))\nWall time:? ([\d.]+) seconds.*\nOutput:\n{0,2}/;
const BARE_HEADER = /^Script (completed|failed|terminated|running with cell ID (\S+))\n*/;
const TRUNCATION_NOTE = /^(?:Warning: truncated output .*\n)?Total output lines: \d+\n\n/;
const ERROR = /(?:^|\n)Script error:\n/;
/** A wait's clock and the log's are not the same. */
const CLOCK_SLACK_MS = 50;

/** What `exec` or `wait` returned. */
export interface ScriptOutput {
  /** Set while the script goes on. */
  readonly cell: string | undefined;
  readonly printed: string;
  /** Why the script did not get to its end. */
  readonly error: string | undefined;
  readonly waitedMs: number;
}

/** How a command stood when a tool returned. */
export interface Standing {
  readonly running?: true;
  readonly exitCode?: number;
  readonly failed?: true;
  readonly terminal?: string;
}

export function readScriptOutput(text: string): ScriptOutput {
  const [header = '', status, cell, seconds] = HEADER.exec(text) ?? BARE_HEADER.exec(text) ?? [];
  const body = text.slice(header.length).replace(TRUNCATION_NOTE, '');
  const waitedMs = Number(seconds ?? 0) * 1000;
  if (status === undefined) return { cell, printed: '', error: text, waitedMs };
  if (status === 'completed' || cell !== undefined) return { cell, printed: body, error: undefined, waitedMs };
  const errorAt = ERROR.exec(body)?.index ?? body.length;
  return { cell, printed: body.slice(0, errorAt), error: body.slice(errorAt), waitedMs };
}

/**
 * From the fields that a script printed of a command's result. Where it printed neither the exit code nor the terminal,
 * the command is known to have ended only if the tool came back before its wait was over.
 */
export function standingOf(fields: Readonly<Record<string, unknown>>, elapsedMs: number, waitMs?: number): Standing {
  const { exit_code: code, session_id: session } = fields;
  const terminal = asLabel(session);
  if (asInteger(code) !== undefined) return { exitCode: observedExitCode(code), failed: code !== 0 || undefined };
  if (terminal !== undefined || code === null) return { running: true, terminal };
  const hasEnded = session === null || waitMs === undefined || elapsedMs < waitMs - CLOCK_SLACK_MS;
  return hasEnded ? {} : { running: true };
}
