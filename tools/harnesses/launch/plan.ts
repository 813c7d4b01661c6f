// Works out exactly what would be run and sent. Nothing here writes or starts a session, so a dry run can print it.
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import { wellFormed } from '../../lib/text/encoding.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { canLaunch, type Harness, type LaunchableHarness } from '../contract/harness.ts';
import type { HarnessProgram, HeadlessRequest, Launch, SessionRequest } from '../contract/program.ts';
import { splitToFit } from './attachments.ts';
import { PROMPT_FILE, pointerTo } from './prompt-file.ts';

/** One harness refuses to start with a longer one. */
const MAX_TITLE_CHARACTERS = 100;
/** A model or an id may come from a transcript, and must not pass for a flag. */
const PLAIN_WORD = /^[^\s-]\S*$/;

export interface LaunchPlan extends Omit<Launch, 'args'> {
  readonly harness: Harness;
  /** Its `cwd` is the folder to start in. */
  readonly surroundings: Surroundings;
  /** The harness's command, then its arguments. */
  readonly command: readonly string[];
  /** The prompt as the harness gets it. */
  readonly prompt?: string;
}

export interface InteractiveRequest extends SessionRequest {
  /** Too long for an argument, so it goes into a file in `scratch`, and the first message points at that. */
  readonly prompt?: string;
  /** One line of our own to put before the pointer. Never quoted text. */
  readonly preface?: string;
}

interface Opening {
  readonly firstMessage: string;
  readonly files: Launch['files'];
}

export async function planHeadless(harness: Harness, request: HeadlessRequest): Promise<LaunchPlan> {
  const program = await programFor(harness, request);
  if (request.access === 'read-only' && !program.canLockDown) {
    throw new KitError('usage', `${harness.title} cannot be locked down to reading only.`);
  }
  if (request.resume !== undefined && program.resumesOnlyAtTerminal) {
    throw new KitError('usage', `${harness.title} goes on with a session only at the terminal, not headless.`);
  }
  const prompt = program.neutralise(wellFormed(request.prompt), request.surroundings);
  const { args, ...launch } = await program.headless({ ...withPlainTitle(request), prompt });
  return { ...launch, harness, surroundings: request.surroundings, command: commandOf(harness, args), prompt };
}

export async function planInteractive(harness: Harness, request: InteractiveRequest): Promise<LaunchPlan> {
  const program = await programFor(harness, request);
  const { surroundings } = request;
  const prompt = request.prompt && program.neutralise(wellFormed(request.prompt), surroundings);
  const opening = prompt ? openingFor(program, prompt, request) : undefined;
  const { args, ...launch } = await program.interactive(withPlainTitle(request), opening?.firstMessage);
  const files = { ...launch.files, ...opening?.files };
  return { ...launch, harness, surroundings, command: commandOf(harness, args), files, prompt };
}

/** The pointer always names the whole prompt, because a later handoff reads it from there. */
function openingFor(program: HarnessProgram, prompt: string, request: InteractiveRequest): Opening {
  const { surroundings, scratch, preface } = request;
  const mention = (file: string): string => program.mention?.(file) ?? file;
  const file = path.join(scratch, PROMPT_FILE);
  const parts = splitToFit(prompt, program.attachmentLimits ?? {});
  if (parts[0] === prompt) return { firstMessage: pointerTo(mention(file), preface), files: { [file]: prompt } };

  // One harness attaches files in the order of their names.
  const partFile = (index: number): string => path.join(scratch, `part-${String(index + 1).padStart(3, '0')}.md`);
  const partFiles = Object.fromEntries(parts.map((part, index) => [partFile(index), part]));
  const pointer = program.neutralise(pointerTo(file, preface), surroundings);
  return {
    firstMessage: `${pointer} Its text is attached, in this order: ${Object.keys(partFiles).map(mention).join(' ')}`,
    files: { [file]: prompt, ...partFiles },
  };
}

/** The harness's program, once it is known to take the model and the effort: neither is ever dropped in silence. */
export async function programFor(
  harness: Harness,
  { model, effort, resume }: Pick<SessionRequest, 'model' | 'effort' | 'resume'> = {},
): Promise<HarnessProgram> {
  const program = await launchable(harness).program();
  const fault = modelFault(program, model) ?? effortFault(program, effort) ?? resumeFault(resume);
  if (fault) throw new KitError('usage', `${harness.title} ${fault}`);
  return program;
}

export function launchable(harness: Harness): LaunchableHarness {
  if (canLaunch(harness)) return harness;
  throw new KitError('usage', `${harness.title} cannot be started from here.`);
}

function commandOf(harness: Harness, args: readonly string[]): string[] {
  return [launchable(harness).command, ...args];
}

function modelFault({ modelForm }: HarnessProgram, model: string | undefined): string | undefined {
  if (model === undefined) return undefined;
  if (modelForm === 'none') return `cannot be told a model, so it cannot use "${model}".`;
  if (!PLAIN_WORD.test(model)) return `cannot use "${model}": that is not a model's name.`;
  const lacksProvider = modelForm === 'provider/model' && !/^[^/]+\/./.test(model);
  return lacksProvider ? `takes a model as provider/model, not "${model}".` : undefined;
}

function effortFault({ efforts }: HarnessProgram, effort: string | undefined): string | undefined {
  if (effort === undefined || efforts.includes(effort)) return undefined;
  if (efforts.length === 0) return `has no effort setting, so it cannot use "${effort}".`;
  return `has no effort "${effort}". It takes: ${efforts.join(', ')}.`;
}

function resumeFault(resume: string | undefined): string | undefined {
  return resume === undefined || PLAIN_WORD.test(resume) ? undefined : `cannot resume "${resume}": that is not an id.`;
}

/** A title comes from a transcript and travels as an argument. One harness refuses `"`, and cmd.exe acts on `%`. */
function withPlainTitle<Request extends SessionRequest>(request: Request): Request {
  if (request.title === undefined) return request;
  const title = ellipsize(oneLine(wellFormed(request.title)), MAX_TITLE_CHARACTERS).replaceAll('"', "'");
  return { ...request, title: request.surroundings.platform === 'win32' ? title.replaceAll('%', '') : title };
}
