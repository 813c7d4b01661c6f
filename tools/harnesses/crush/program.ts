import { KitError } from '../../lib/errors/errors.ts';
import type { HarnessProgram, HeadlessRequest, Launch, SessionRequest } from '../contract/program.ts';
import { flag } from '../launch/flags.ts';
import { promptArgument } from '../launch/prompt-argument.ts';
import { plainAnswer } from '../launch/run-output.ts';

export const program: HarnessProgram = {
  efforts: [],
  modelForm: 'model',
  // Tools can only be denied by name, which leaves those that MCP servers bring.
  canLockDown: false,
  takesNoFirstMessage: true,
  namesNoSession: true,
  // Only its terminal's editor acts on `@path` and `/command`, and a prompt is never typed there.
  neutralise: (text) => text,
  interactive,
  headless,
  readOutcome: plainAnswer,
};

/** A session that exists has its model already. */
function interactive({ resume, model, extraArgs = [] }: SessionRequest): Launch {
  if (model !== undefined && resume === undefined) {
    throw new KitError('usage', `Crush takes a model only in a headless run, so it cannot use "${model}".`);
  }
  return { args: [...flag('--session', resume), ...extraArgs], sessionId: resume };
}

/** The prompt is an argument, because Crush ignores a stdin that is a socket, as Node's pipes are. */
function headless(request: HeadlessRequest): Launch {
  const { resume, model, extraArgs = [] } = request;
  const choices = [...flag('--session', resume), ...flag('--model', model), ...extraArgs];
  return { args: ['run', '--quiet', ...choices, '--', promptArgument(request)], sessionId: resume };
}
