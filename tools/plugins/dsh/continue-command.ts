import { prepareContinuation } from '../../handoff/continuation/prepare.ts';
import { findSubject } from '../../handoff/continuation/refresh.ts';
import { address } from '../../handoff/continuation/start.ts';
import { createSession, userMessage } from '../../harnesses/dsh/host/sessions.ts';
import { applySettings } from '../../harnesses/dsh/host/settings.ts';
import type { Agent, Context } from '../../harnesses/dsh/host/types.ts';
import { dsh } from '../../harnesses/dsh/index.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { reviewJudgedBy } from './linked-sessions.ts';
import { sessionLine } from './opened-session.ts';

/** Opens an ordinary session in the same workspace, on the same model, whose first message is this one's handoff. */
export async function continueCommand(ctx: Context, home: Home, agent: Agent, note: string): Promise<string> {
  if (reviewJudgedBy(agent)) {
    throw new KitError('not_authorized', "A reviewer's session is not continued. Do this in the implementer's.");
  }
  if (agent.status === 'running') {
    throw new KitError('wrong_state', 'This session is still at work. Stop it first, or two would edit one folder.');
  }
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const continuation = await prepareContinuation(home, await findSubject(home, agent.id, warn), { warn });
  const { request, prompt } = await address(home, continuation, { harness: dsh, note: note || undefined }, warn);

  const next = await createSession(ctx, continuation.cwd);
  applySettings(ctx, next, request);
  next.followup(userMessage(prompt, { kind: 'user' }));
  return [...warnings, `The work goes on in "${request.title}".`, sessionLine(next.id)].join('\n');
}
