// The host half of the DeepSeek Harness bundle. Built as `dist/dsh-bundle.cjs`.
import { service } from '../../harnesses/dsh/host/sessions.ts';
import type { Agent, Command, Context } from '../../harnesses/dsh/host/types.ts';
import { KitError, messageOf } from '../../lib/errors/errors.ts';
import { findHome, type Home } from '../../lib/handoff-root.ts';
import { currentSurroundings } from '../../lib/places/user-folders.ts';
import { Carrier, complain } from './carrier.ts';
import { continueCommand } from './continue-command.ts';
import { keepReviewersLocked } from './linked-sessions.ts';
import { reviewCommand } from './review-command.ts';
import { REVIEW_USAGE } from './review-request.ts';

export const name = 'handoff-kit';
export const inject = ['commands', 'agents'];

export function apply(ctx: Context): void {
  const carrier = new Carrier(ctx);
  // A focus or a note is meant for the other session, so it stays out of this one's log and handoff.
  const register = (about: Pick<Command, 'name' | 'description' | 'input'>, run: Run): void =>
    ctx.effect(() => service(ctx, 'commands').register({ ...about, recordInput: false, handler: handlerOf(ctx, run) }));

  register(
    { name: 'handoff-review', description: 'Have a read-only session review this work', input: { hint: REVIEW_USAGE } },
    (home, agent, input) => reviewCommand({ ctx, carrier, home, agent }, input),
  );
  register(
    { name: 'handoff-continue', description: 'Carry this work on in a fresh session', input: { hint: '[note]' } },
    (home, agent, input) => continueCommand(ctx, home, agent, input),
  );
  ctx.effect(() => keepReviewersLocked(ctx));
  ctx.effect(() => () => carrier.stopAll());
  service(ctx, 'loader')
    .await()
    .then(() => carrier.pickUp())
    .catch(complain);
}

type Run = (home: Home, agent: Agent, input: string) => Promise<string>;

/** One DSH serves many folders, so each command finds the root and the config from its own session's. */
function handlerOf(ctx: Context, run: Run): Command['handler'] {
  return async ({ agent, rawInput }) => {
    try {
      const { cwd } = agent.session.header;
      if (cwd === undefined) throw new KitError('usage', 'This session has no folder.');
      // The handoff is built from the session's log, whose writes are batched.
      await service(ctx, 'sessions').flush(agent.session);
      return { kind: 'success', text: await run(findHome({ ...currentSurroundings(), cwd }), agent, rawInput.trim()) };
    } catch (error) {
      return { kind: 'error', text: messageOf(error) };
    }
  };
}
