// How a command ended. The command line stores an exit code only for one that failed and also wrote to stderr.
// One that fails with nothing on stderr is stored exactly as a success is.
import { asInteger, asObject, asString, tryParseJson } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import type { ToolFacts, Turn } from '../../transcript/turn.ts';
import { type BackgroundCommands, type Outcome, RUNNING, STOPPED } from '../reading/background-commands.ts';

const EXIT_ERROR = /^(?:Error executing tool Bash: |Bash command failed: )?Error \(exit code (\d+)\): /;
const IN_BACKGROUND = /^Command moved to background\. Job ID: (\S+)/;
const LOST_IN_BACKGROUND = 'Failed to move to background';
const TIMED_OUT = /\n\[Command timed out after [\d.]+ seconds of no output\]/;
const KILLED_BY_EDITOR = '\n[Timeout: process killed after ';
const STDERR = '\nStderr: ';
const NONE_FAILED = /\b(?:0|no) (?:fail|error|problem)\w*|\b(?:fail|error)\w*:? +0\b/gi;
const SIGN_OF_FAILURE =
  /fail|error|exception|panic|fatal|problem|traceback|offen[cs]e|would |not (?:ok|found)|[✗✖✘×]|:\d+:\d+|^diff |^\[warn\]/im;

export function commandResult(result: Turn, commands: BackgroundCommands): Turn {
  const { text, failed } = result;
  if (failed) return { ...result, exitCode: numberIn(text, EXIT_ERROR) };
  const job = IN_BACKGROUND.exec(text)?.[1];
  if (job !== undefined) return commands.started(job, result);
  if (text.startsWith(LOST_IN_BACKGROUND)) return { ...result, ...RUNNING };
  if (TIMED_OUT.test(text)) return { ...result, ...STOPPED };
  return { ...result, ...exitOfDone(text) };
}

/** An editor states the outcome beside the output. It also calls a command completed that a signal has ended. */
export function editorCommandResult(result: Turn, status: string): Turn {
  if (result.text.includes(KILLED_BY_EDITOR)) return { ...result, ...STOPPED };
  if (status === 'Command completed') return { ...result, unstatedExit: 'presumed_zero' };
  if (status.startsWith('Command is running in the background')) return { ...result, ...RUNNING };
  if (!status.startsWith('Command failed')) return result;
  return { ...result, failed: true, exitCode: numberIn(status, /exit code (\d+)/) };
}

/** What the result of `CheckBackgroundJob` says about the command that it looked at. */
export function jobNews(result: string, commands: BackgroundCommands): Turn[] {
  const { job_id, status, exit_code, output } = asObject(tryParseJson(result));
  return commands.piece(asString(job_id), { text: textOf(output), outcome: outcomeOf(status, asInteger(exit_code)) });
}

/** `done` with stderr means exit 0. But a failing test may print that very label, so the output must agree. */
function exitOfDone(output: string): ToolFacts {
  const hasStderr = output.includes(STDERR);
  const looksWell = /\S/.test(output) && !SIGN_OF_FAILURE.test(output.replace(NONE_FAILED, ''));
  if (hasStderr && looksWell) return { exitCode: 0 };
  return hasStderr || looksWell ? { unstatedExit: 'presumed_zero' } : {};
}

function outcomeOf(status: unknown, exitCode: number | undefined): Outcome {
  if (status === 'running' || status === 'pending') return RUNNING;
  return exitCode === undefined || status === 'cancelled' ? STOPPED : { exitCode };
}

function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
