import type { Home } from '../../../lib/handoff-root.ts';
import { runTask } from '../../../lib/tasks/run-task.ts';
import { lineByLine } from '../../../lib/text/lines.ts';
import type { FoundSession } from '../discover.ts';
import { type OnAttempt, parseAttempt } from './attempt.ts';
import { orderFor } from './order.ts';

/**
 * Builds the sessions in a process of their own, which answers for each in turn. If it dies, those that it has not
 * answered for have failed. Gives the signal, if one asked this process to stop meanwhile.
 */
export async function buildElsewhere(
  home: Home,
  sessions: readonly FoundSession[],
  onAttempt: OnAttempt,
): Promise<NodeJS.Signals | undefined> {
  const unanswered = [...sessions];
  const onStdout = lineByLine((line) => {
    const session = unanswered.shift();
    if (session) onAttempt(session, parseAttempt(line));
  });
  const { exitCode, stderr, stopSignal } = await runTask(
    { name: 'handoff', script: 'handoff' },
    { verb: 'capture-share', input: JSON.stringify(sessions.map(orderFor)) },
    { surroundings: home, onStdout },
  );
  if (stopSignal) return stopSignal;

  // A crash can print pages, which are told only once.
  for (const [index, session] of unanswered.entries()) {
    const message = `The process that was to build it ended with exit ${exitCode}. ${index === 0 ? stderr : ''}`;
    onAttempt(session, { status: 'failed', message: message.trim() });
  }
  return undefined;
}
