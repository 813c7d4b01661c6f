import { isDeepStrictEqual } from 'node:util';
import type { HookSetup } from '../../harnesses/contract/setup.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { asArray, asObject, type JsonObject } from '../../lib/json/json.ts';
import { commandOf, type Hook, handlersIn } from './entries.ts';

export interface HookEdit {
  readonly file: string;
  readonly setup: HookSetup;
  readonly wanted: readonly Hook[];
  /** Whether a command under this event is one of ours that may go. */
  isReplaceable(command: string, event: string): boolean;
}

/** The settings with the wanted hooks in them once each, no other of ours, and all else as it was. */
export function withHooks(settings: JsonObject, edit: HookEdit): JsonObject {
  const before = asObject(settings.hooks);
  const hooks = { ...before };
  for (const event of Object.keys(edit.setup.events)) {
    const list = editEvent(before[event], event, edit);
    if (isDeepStrictEqual(list, asArray(before[event]))) continue;
    if (list.length > 0) hooks[event] = list;
    else delete hooks[event];
  }
  if (isDeepStrictEqual(hooks, before)) return settings;
  const { hooks: _emptied, ...others } = settings;
  return Object.keys(hooks).length > 0 ? { ...edit.setup.ownFile, ...settings, hooks } : others;
}

/** Ours is appended, and stays where it is: one harness ties its trust in a hook to the hook's place in the list. */
function editEvent(items: unknown, event: string, { file, setup, wanted, isReplaceable }: HookEdit): unknown[] {
  const hook = wanted.find((candidate) => candidate.event === event);
  if (hook && items !== undefined && !Array.isArray(items)) {
    throw new KitError('invalid_input', `${file}: "hooks.${event}" must be a list.`);
  }
  const handlers = asArray(items).flatMap(handlersIn);
  // An entry with the right command stays as the user has it, with a timeout or a matcher of their own.
  const current = handlers.find((handler) => commandOf(handler) === hook?.command);
  const goes = (handler: unknown): boolean => handler !== current && isReplaceable(commandOf(handler), event);
  const list = asArray(items).flatMap((item) => without(item, goes));
  if (!hook || current) return list;
  const vacated = asArray(items).findIndex((item) => without(item, goes).length === 0);
  list.splice(vacated < 0 ? list.length : vacated, 0, setup.entry(hook.command, hook.timeoutSeconds));
  return list;
}

function without(item: unknown, goes: (handler: unknown) => boolean): unknown[] {
  const handlers = handlersIn(item);
  const staying = handlers.filter((handler) => !goes(handler));
  if (staying.length === handlers.length) return [item];
  return staying.length === 0 ? [] : [{ ...asObject(item), hooks: staying }];
}
