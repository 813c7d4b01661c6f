import type { HookSetup, Moment } from '../../harnesses/contract/setup.ts';
import { asObject, asObjects, asString } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { DEFAULT_TIMEOUT_SECONDS as REVIEWER_SECONDS } from '../../review/auto/route.ts';
import { commandIn } from '../copy/launcher.ts';
import type { Extras } from '../copy/record.ts';

const USUAL_SECONDS = 30;
/** With `autoContinue`, a stop waits for the checks and for the reviewer, who has two tries. */
const STOP_SECONDS = 3 * REVIEWER_SECONDS;

export interface Hook {
  readonly event: string;
  readonly extra: keyof Extras;
  readonly command: string;
  readonly timeoutSeconds: number;
}

/** Every hook that the copy in `folder` has for a harness. */
export function hooksOf(folder: string, harness: string, { events }: HookSetup, surroundings: Surroundings): Hook[] {
  const commandAt = (moment: Moment): string =>
    moment === 'guard'
      ? `${commandIn(folder, 'handoff-runtime', surroundings)} hook --harness ${harness}`
      : `${commandIn(folder, 'handoff-kit', surroundings)} hook ${moment} --harness ${harness}`;
  return Object.entries(events).map(([event, moment]) => ({
    event,
    extra: moment === 'guard' ? 'guard' : 'hooks',
    command: commandAt(moment),
    timeoutSeconds: moment === 'stop' ? STOP_SECONDS : USUAL_SECONDS,
  }));
}

/** An item of an event's list is a handler, or a group of them. */
export function handlersIn(item: unknown): unknown[] {
  const { hooks } = asObject(item);
  return Array.isArray(hooks) ? asObjects(hooks) : [item];
}

export function commandOf(handler: unknown): string {
  const { command, bash } = asObject(handler);
  return asString(command) ?? asString(bash) ?? '';
}
