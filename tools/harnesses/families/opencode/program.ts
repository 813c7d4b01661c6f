import path from 'node:path';
import { KitError } from '../../../lib/errors/errors.ts';
import { asObject, asString, type JsonObject } from '../../../lib/json/json.ts';
import type {
  FinishedRun,
  HarnessProgram,
  HeadlessOutcome,
  HeadlessRequest,
  Launch,
  SessionRequest,
} from '../../contract/program.ts';
import { flag } from '../../launch/flags.ts';
import { describeFailure, eventsIn } from '../../launch/run-output.ts';
import { type Brand, variableName } from './brand.ts';
import { lockDown } from './lock-down.ts';
import { withAgent } from './with-agent.ts';
import { writeSession } from './write-session.ts';

export function programOf(brand: Brand): HarnessProgram & Required<Pick<HarnessProgram, 'writeSession'>> {
  return {
    // OpenCode calls them variants. Which of them a model has is up to its provider.
    efforts: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
    modelForm: 'provider/model',
    canLockDown: true,
    // Only the editor of its terminal interface acts on `@path` and `/command`; stdin and files are taken as they are.
    neutralise: (text) => text,
    interactive: (request, firstMessage) => interactive(brand, request, firstMessage),
    headless: (request) => headless(brand, request),
    readOutcome,
    writeSession: (session, surroundings) => writeSession(brand, session, surroundings),
  };
}

/** Its terminal interface takes no title: OpenCode names the session after the first message. */
function interactive(brand: Brand, request: SessionRequest, firstMessage: string | undefined): Launch {
  const { resume } = request;
  if (firstMessage === undefined)
    return { args: commonArgs(request), env: effortEnv(brand, request), sessionId: resume };
  // The full interface drops a prompt for a session that exists.
  const view = resume === undefined ? [] : ['--mini'];
  const args = [...view, ...flag('--prompt', firstMessage), ...commonArgs(request)];
  return { args, env: { ...effortEnv(brand, request), ...mayReadScratch(brand, request) }, sessionId: resume };
}

/** The terminal interface has no flag for it, and an agent's variant counts only with that agent's own model. */
function effortEnv(brand: Brand, { effort, model, surroundings }: SessionRequest): Launch['env'] {
  if (effort === undefined) return undefined;
  if (model !== undefined) return withAgent(brand, brand.defaultAgent, { model, variant: effort }, surroundings);
  throw new KitError(
    'usage',
    `At the terminal, ${brand.title} takes the effort "${effort}" only together with --model.`,
  );
}

/** The prompt's file is outside the project, so OpenCode would ask first. Rules of the user's own are left alone. */
function mayReadScratch(brand: Brand, { scratch, surroundings }: SessionRequest): Launch['env'] {
  const variable = variableName(brand, 'PERMISSION');
  if (surroundings.env[variable] !== undefined) return undefined;
  return { [variable]: JSON.stringify({ external_directory: { [path.join(scratch, '*')]: 'allow' } }) };
}

/**
 * The prompt goes by stdin, as an argument would be stored in quotes. `write` needs no flag: OpenCode edits without
 * asking unless the user says otherwise, and its one switch for that would approve every other question too.
 */
function headless(brand: Brand, request: HeadlessRequest): Launch {
  const { prompt, access, effort, title, resume, surroundings } = request;
  const restraint = access === 'read-only' ? lockDown(brand, surroundings) : { args: [] };
  const withoutPlugins = access === 'read-only' ? ['--pure'] : [];
  const choices = [...flag('--variant', effort), ...flag('--title', title), ...commonArgs(request)];
  const args = ['run', '--format=json', ...withoutPlugins, ...restraint.args, ...choices];
  return { args, env: restraint.env, stdin: prompt, sessionId: resume };
}

function commonArgs({ resume, model, extraArgs = [] }: SessionRequest): string[] {
  return [...flag('--session', resume), ...flag('--model', model), ...extraArgs];
}

/** No line sums the run up, and 1.1 exits 0 on an API error: what tells is how the last step ended. */
function readOutcome(run: FinishedRun): HeadlessOutcome {
  const events = eventsIn(run.stdout);
  const sessionId = asString(events[0]?.sessionID);
  const lastStep = events.slice(Math.max(0, events.findLastIndex(isOfType('step_start'))));
  const partsOf = (type: string): JsonObject[] => lastStep.filter(isOfType(type)).map((event) => asObject(event.part));

  const error = lastStep.findLast(isOfType('error'))?.error;
  if (error !== undefined) {
    const { name, data, message = asObject(data).message } = asObject(error);
    return { ok: false, sessionId, error: asString(message) ?? asString(name) ?? describeFailure(run) };
  }
  const texts = partsOf('text').flatMap((part) => asString(part.text) ?? []);
  const reason = partsOf('step_finish').at(-1)?.reason;
  const wasAnswered = reason === undefined ? texts.length > 0 : reason !== 'tool-calls';
  if (run.exitCode !== 0 || !wasAnswered) return { ok: false, sessionId, error: describeFailure(run) };
  return { ok: true, sessionId, text: texts.join('\n') };
}

function isOfType(type: string): (event: JsonObject) => boolean {
  return (event) => event.type === type;
}
