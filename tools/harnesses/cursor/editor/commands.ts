// How a command in the editor ended. Its result is a protocol buffer, which leaves out an exit code of 0.
import { asInteger, asObject, asString, type JsonObject } from '../../../lib/json/json.ts';
import type { ToolFacts, Turn } from '../../../transcript/turn.ts';
import { RUNNING, STOPPED } from '../../reading/background-commands.ts';
import { decoded } from './decoded.ts';

const CUT_SHORT = /_(?:ABORTED|FAILED|TIMEOUT)$/;
/** The terminal's own mark for the end of a command. It also gives 0 for some that the user stopped. */
const END_MARK = '\u001b]633;D;';

/** `data` is the bubble's `toolFormerData`, and `result` the decoded field of that name. */
export function commandResult(answered: Turn, result: JsonObject, data: JsonObject): Turn {
  const hasOnlyFlags = !('output' in result) && !data.error && Object.keys(result).length > 0;
  const text = hasOnlyFlags ? '' : answered.text;
  return { ...answered, text, ...outcomeOf({ ...answered, text }, result, data) };
}

function outcomeOf({ text, failed }: Turn, result: JsonObject, data: JsonObject): ToolFacts {
  const wasCutShort = CUT_SHORT.test(asString(result.endedReason) ?? '');
  if (result.rejected === true || data.status === 'cancelled' || wasCutShort) return STOPPED;
  const exitCode = asInteger(result.exitCodeV2 ?? result.exitCode);
  if (!exitCode && !failed && wentToBackground(result, data)) return outcomeInTerminal(text);
  if (exitCode !== undefined) return { exitCode, failed: undefined };
  if (failed || result.notInterrupted !== true) return {};
  return asObject(data.additionalData).status === 'success' ? { exitCode: 0 } : { unstatedExit: 'presumed_zero' };
}

/** One that outlasts its time limit gets a `backgroundShellId`, and is still marked as not interrupted. */
function wentToBackground(result: JsonObject, { rawArgs, params }: JsonObject): boolean {
  const { isBackground, is_background } = { ...decoded(rawArgs), ...decoded(params) };
  const { isRunningInBackground, poppedOutIntoBackground, backgroundShellId } = result;
  return [isBackground, is_background, isRunningInBackground, poppedOutIntoBackground, backgroundShellId].some(Boolean);
}

function outcomeInTerminal(output: string): ToolFacts {
  const end = output.lastIndexOf(END_MARK);
  if (end < 0) return RUNNING;
  return { exitCode: Number.parseInt(output.slice(end + END_MARK.length), 10) || undefined };
}
