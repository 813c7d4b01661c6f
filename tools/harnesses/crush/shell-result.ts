// Crush does not flag a failed command as an error. Only the text shows the failure, and success is stored without an
// exit code.
import { type Outcome, RUNNING, STOPPED } from '../reading/background-commands.ts';

const STARTED = /^(?:Background shell started with|Command is taking longer .*\n\nBackground shell) ID: (\S+)/;
const FOLDER_NOTE = '\n\n<cwd>';
const LAST_LINE_EXIT = /\nExit code (\d+)$/;

export function jobIdIn(result: string): string | undefined {
  return STARTED.exec(result)?.[1];
}

/** A hook may have added text after the note of the folder. */
export function outcomeOfCommand(result: string): Outcome {
  const end = result.lastIndexOf(FOLDER_NOTE);
  if (end < 0) return result.startsWith('no output') ? { exitCode: 0 } : {};
  const output = result.slice(0, end);
  if (output.endsWith('\nCommand was aborted before completion')) return STOPPED;
  return { exitCode: Number(LAST_LINE_EXIT.exec(output)?.[1] ?? 0) };
}

export function outcomeOfJob(result: string): Outcome {
  if (!result.startsWith('Status: completed\n')) return RUNNING;
  const code = LAST_LINE_EXIT.exec(result)?.[1];
  if (code !== undefined) return { exitCode: Number(code) };
  // An `Exit code` line further up may be the job's own output, or Crush's with a hook's text after it. The exit code
  // is then unknown.
  return /^Exit code \d+$/m.test(result) ? {} : { exitCode: 0 };
}
