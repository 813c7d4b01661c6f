import { withoutGitRedirection } from '../../git/environment.ts';
import type { HeadlessRequest } from '../../harnesses/contract/program.ts';
import { requireHarness } from '../../harnesses/index.ts';
import { runHeadless } from '../../harnesses/launch/run-headless.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { shellCommand } from '../../lib/process/resolve-command.ts';
import { type RunResult, runProcess, type StopCause } from '../../lib/process/run.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { keepEnd } from '../../lib/text/budget.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { HarnessSession, Route } from '../model/events.ts';

const MAX_STDERR_CHARS = 500;

export interface Question extends Pick<HeadlessRequest, 'prompt' | 'access' | 'title' | 'resume'> {
  readonly surroundings: Surroundings;
}

export interface Reply {
  readonly ok: boolean;
  /** What the peer said, or why it failed. */
  readonly text: string;
  readonly session?: HarnessSession;
  readonly stoppedBy?: StopCause;
}

export const STOPPED: Reply = { ok: false, text: 'It was stopped.', stoppedBy: 'abort' };

export function timedOut({ timeoutSeconds }: Route): Reply {
  return { ok: false, text: `It timed out after ${timeoutSeconds} s.`, stoppedBy: 'timeout' };
}

export interface Controls {
  readonly signal?: AbortSignal;
  /** Called before the peer gets the prompt, with its process if it has one of its own. */
  onStart?(pid?: number): void;
}

/** One unattended turn of a harness or of the user's command. A peer that cannot start is a failed reply too. */
export async function askPeer(route: Route, question: Question, controls: Controls): Promise<Reply> {
  const surroundings = { ...question.surroundings, env: withoutGitRedirection(question.surroundings.env) };
  const limits = { ...controls, timeoutMs: route.timeoutSeconds * 1000 };
  try {
    if (route.harness === undefined) {
      const command = shellCommand(route.command, surroundings);
      return replyOfCommand(await runProcess(command, { ...limits, surroundings, input: question.prompt }), route);
    }
    const { harness, model, effort } = route;
    const result = await runHeadless(requireHarness(harness), { ...question, surroundings, model, effort }, limits);
    const session = result.sessionId === undefined ? undefined : { harness, id: result.sessionId };
    return {
      ok: result.ok,
      text: result.ok ? result.text : oneLine(result.error),
      session,
      stoppedBy: result.stoppedBy,
    };
  } catch (error) {
    const foreseen = asKitError(error);
    if (foreseen?.code !== 'io' && foreseen?.code !== 'usage' && foreseen?.code !== 'not_found') throw error;
    return { ok: false, text: foreseen.message };
  }
}

function replyOfCommand({ exitCode, signal, stoppedBy, stdout, stderr }: RunResult, route: Route): Reply {
  if (stoppedBy === 'timeout') return timedOut(route);
  if (stoppedBy) return { ...STOPPED, stoppedBy };
  if (exitCode === 0) return { ok: true, text: stdout };
  const lastWords = keepEnd(oneLine(redact(stderr)), MAX_STDERR_CHARS, 'characters').text;
  const ending = signal ? `It was ended by ${signal}` : `It exited with ${exitCode}`;
  return { ok: false, text: lastWords ? `${ending}: ${lastWords}` : `${ending}.` };
}
