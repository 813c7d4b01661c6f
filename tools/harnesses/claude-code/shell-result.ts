import { asString, type JsonObject } from '../../lib/json/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import type { BackgroundCommands } from '../reading/background-commands.ts';

const EXIT_LINE = /^(?:Error: )?Exit code (\d+)/;
/** The number beside these is that of the harness's signal, not the command's own. */
const TIMED_OUT = /^(?:Error: )?Exit code \d+\nCommand (?:timed out after|killed:) /;
const INTERRUPTED = /\[Request interrupted by user|<error>Command was aborted before completion<\/error>/;
const BACKGROUND_NOTE = /^Command (?:running in|was|did not complete) .{0,80}?\bID: ([\w-]+)/m;
const OUTPUT_FILE = /[Oo]utput is being written to: (.{1,1000}?)(?:\. [A-Z]|\.?$)/m;
/** What `grep`, `find`, `diff` and `test` mean by exit code 1. The harness stores that as a success. */
const MEANS_ONE = /^(?:No matches found|no_match|Files differ|Condition is false|Some directories were inaccessible)$/;

/** Success is stored without an exit code. `detail` is the same result as structured data. */
export function withExitCode(result: Turn, detail: JsonObject): Turn {
  if (detail.interrupted === true) return { ...result, failed: true };
  if (detail.backgroundTaskId !== undefined) return result;
  if (result.failed) {
    const code = EXIT_LINE.exec(result.text)?.[1];
    return code === undefined ? result : { ...result, exitCode: Number(code) };
  }
  const meaning = asString(detail.returnCodeInterpretation ?? detail.exitMeaning);
  if (meaning === undefined) return { ...result, exitCode: 0 };
  return MEANS_ONE.test(meaning) ? { ...result, exitCode: 1 } : result;
}

/** What the text says against the exit code: that the command was cut short, or goes on in the background. */
export function followShellResult(result: Turn, background: BackgroundCommands, taskId?: string): Turn {
  const { text, failed, exitCode } = result;
  if (failed) return TIMED_OUT.test(text) || INTERRUPTED.test(text) ? { ...result, exitCode: undefined } : result;
  // A command that has ended may have printed such a note itself.
  if (exitCode !== undefined && !text.startsWith('Command ')) return result;
  const note = BACKGROUND_NOTE.exec(text);
  const isNote = note !== null && (exitCode === undefined || note.index === 0) && note[0].includes('background');
  const id = taskId ?? (isNote ? note[1] : undefined);
  if (id === undefined) return result;
  return { ...background.started(id, result), outputFile: OUTPUT_FILE.exec(text.slice(note?.index))?.[1] };
}
