const WAITING_TOOL = /^(?:wait|read_(?:bash|powershell)|BashOutput|TaskOutput) /;
const EMPTY_INPUT = /\bchars"?: ?""/;

/** Whether a call, given as its tool and arguments, only waits for the output of a command that is already running. */
export function isAPoll(call: string): boolean {
  return WAITING_TOOL.test(call) || (call.includes('write_stdin') && EMPTY_INPUT.test(call));
}
