// OpenCode 2 has another command line than 1, under the same name.
import path from 'node:path';
import { KitError } from '../../../../lib/errors/errors.ts';
import type { HarnessProgram, HeadlessRequest, Launch, SessionRequest } from '../../../contract/program.ts';
import { flag } from '../../../launch/flags.ts';
import type { Brand } from '../brand.ts';
import { importSession } from '../import-session.ts';
import { lockDown } from '../lock-down.ts';
import { withAgent } from '../with-agent.ts';
import { exportDocument } from './export-document.ts';

/** Its background service would not see our variables, and would go on working after we end the run. */
const OWN_SERVER = '--standalone';

export type Launcher = Required<Pick<HarnessProgram, 'interactive' | 'headless' | 'writeSession'>>;

export function launcherOf(brand: Brand): Launcher {
  return {
    interactive: (request, firstMessage) => interactive(brand, request, firstMessage),
    headless: (request) => headless(brand, request),
    writeSession(session, surroundings) {
      const document = exportDocument(session, brand.defaultAgent);
      return importSession(brand, ['session', 'import', OWN_SERVER], document, { ...surroundings, cwd: session.cwd });
    },
  };
}

/** Only its small interface takes a model, and sends a first message without waiting for a key. */
function interactive(brand: Brand, request: SessionRequest, firstMessage: string | undefined): Launch {
  const { resume, model, scratch, surroundings } = request;
  const choices = choicesOf(brand, request);
  if (firstMessage === undefined) {
    return { args: model === undefined ? choices : ['mini', ...choices], sessionId: resume };
  }
  // The prompt's file is outside the project, so OpenCode would ask first.
  const permission = { external_directory: { [path.join(scratch, '*')]: 'allow' } };
  const env = withAgent(brand, brand.defaultAgent, { permission }, surroundings);
  return { args: ['mini', OWN_SERVER, ...flag('--prompt', firstMessage), ...choices], env, sessionId: resume };
}

function headless(brand: Brand, request: HeadlessRequest): Launch {
  const { prompt, access, title, resume, surroundings } = request;
  const restraint = access === 'read-only' ? lockDown(brand, surroundings) : { args: [] };
  const choices = [...flag('--title', title), ...choicesOf(brand, request)];
  const args = ['run', OWN_SERVER, '--format=json', ...restraint.args, ...choices];
  return { args, env: restraint.env, stdin: prompt, sessionId: resume };
}

function choicesOf(brand: Brand, { resume, model, effort, extraArgs = [] }: SessionRequest): string[] {
  if (effort !== undefined && model === undefined) {
    throw new KitError('usage', `${brand.title} 2 takes the effort "${effort}" only together with --model.`);
  }
  const variant = effort === undefined ? model : `${model}#${effort}`;
  return [...flag('--session', resume), ...flag('--model', variant), ...extraArgs];
}
