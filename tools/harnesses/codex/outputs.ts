import { asInteger, asObject, asString, asStrings, tryParseJson } from '../../lib/json/json.ts';
import { IMAGE_PLACEHOLDER, questionAndAnswer, textOf } from '../../transcript/fields.ts';

const INLINE_IMAGE = /data:image\/[\w+.-]+;base64,[A-Za-z0-9+/=]+/g;
const FAILURE =
  /^(?:Script failed|aborted|The call failed|apply_patch verification failed|patch rejected|exec command rejected|exec_command failed|failed (?:to|in sandbox)|unsupported call|error\b)/i;
const MAX_HEADER_LENGTH = 600;

export interface Output {
  readonly text: string;
  readonly exitCode: number | undefined;
  readonly failed: boolean;
  /** Codex's own lines say that the command has ended, if only by being killed. */
  readonly hasEnded: boolean;
  /** The command goes on in this terminal, and a later `write_stdin` reports its end. */
  readonly runningIn: string | undefined;
}

export function readOutput(output: unknown): Output {
  const whole = textOf(asObject(output).content ?? output);
  const wrapped = asObject(whole.startsWith('{"output"') ? tryParseJson(whole) : undefined);
  const text = (asString(wrapped.output) ?? whole).replace(INLINE_IMAGE, IMAGE_PLACEHOLDER);
  // Only the lines above "Output:" are Codex's own. The command may print anything.
  const [header = ''] = whole.slice(0, MAX_HEADER_LENGTH).split(/^Output:/m);
  const stated = /^(?:Process exited with code|Exit code:) (-?\d+)\r?$/m.exec(header)?.[1];
  const exitCode = asInteger(asObject(wrapped.metadata).exit_code ?? (stated && Number(stated)));
  return {
    text,
    exitCode: observedExitCode(exitCode),
    failed: exitCode === undefined ? FAILURE.test(text) || asObject(output).success === false : exitCode !== 0,
    hasEnded: exitCode !== undefined,
    runningIn: /^Process running with session ID (\d+)/m.exec(header)?.[1],
  };
}

/** Codex writes -1 for a command that it killed. */
export function observedExitCode(code: unknown): number | undefined {
  return code === -1 ? undefined : asInteger(code);
}

/** The person's answers in the output of `request_user_input`. `questions` are by id. */
export function answersIn(output: string, questions: Readonly<Record<string, string>>): string[] {
  return Object.entries(asObject(asObject(tryParseJson(output)).answers)).flatMap(([id, reply]) => {
    const answer = asStrings(asObject(reply).answers).join(', ');
    return answer === '' ? [] : questionAndAnswer(questions[id] ?? id, answer);
  });
}
