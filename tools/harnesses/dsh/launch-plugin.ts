// Runs inside DSH, for the one launch that added it. Built as `dist/dsh-launch.cjs`.
import { messageOf } from '../../lib/errors/errors.ts';
import { createSession, openSession, service, userMessage } from './host/sessions.ts';
import { applySettings, lockDown } from './host/settings.ts';
import { takeTurn } from './host/turn.ts';
import type { Agent, Context } from './host/types.ts';
import { type LaunchConfig, SESSION_ANNOUNCEMENT } from './launch-config.ts';

export const name = 'handoff-kit-launch';

export function apply(ctx: Context, config: LaunchConfig): void {
  if (config.runs === undefined) {
    const stopWaiting = ctx.on('agent/created', ({ agent }) => {
      stopWaiting();
      prepare(ctx, agent, config);
    });
    return;
  }
  const run = config.runs === 'web' ? startInWebPage : resumeHeadless;
  service(ctx, 'loader')
    .await()
    .then(() => run(ctx, config))
    .catch((error: unknown) => fail(ctx, messageOf(error)));
}

async function startInWebPage(ctx: Context, config: LaunchConfig): Promise<void> {
  const { resume, cwd, message = '' } = config;
  const agent = resume === undefined ? await createSession(ctx, cwd) : await openSession(ctx, resume);
  prepare(ctx, agent, config);
  agent.followup(userMessage(message, { kind: 'user' }));
}

/** DSH's headless runner only starts new sessions. This prints and exits as that one does. */
async function resumeHeadless(ctx: Context, config: LaunchConfig): Promise<void> {
  const { resume: resumeSessionId = '', message = '' } = config;
  const { provider, model } = service(ctx, 'agentDefaultModel').currentSelection();
  const { agent } = await service(ctx, 'agents').resume({ resumeSessionId, agentOptions: { provider, model } });
  prepare(ctx, agent, config);
  const { ok, text } = await takeTurn(ctx, agent, message, { kind: 'user' });
  await agent.whenIdle();
  await service(ctx, 'sessions').flush(agent.session);
  if (!ok) throw new Error(text);
  process.stdout.write(`${text}\n`);
  service(ctx, 'appExit')(0);
}

function prepare(ctx: Context, agent: Agent, config: LaunchConfig): void {
  process.stderr.write(`${SESSION_ANNOUNCEMENT}${agent.id}\n`);
  if (config.readOnly) lockDown(agent);
  applySettings(ctx, agent, config);
}

function fail(ctx: Context, cause: string): void {
  process.stderr.write(`dsh: ${cause}\n`);
  service(ctx, 'appExit')(1);
}
