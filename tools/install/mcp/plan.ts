import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { asKitError, KitError } from '../../lib/errors/errors.ts';
import { asObject, type JsonObject } from '../../lib/json/json.ts';
import type { Added, Registration } from '../copy/record.ts';
import type { McpPlace, Scope, Target } from '../scope.ts';
import { clearLeftovers, readSettingsText, writeSettingsText } from '../settings/document.ts';
import { isGone } from '../settings/plan.ts';
import { copyNamedBy, isOfScope, isOurCommand, SERVER_NAME } from './command.ts';
import { entryFor } from './entry.ts';
import { withHarnessLock } from './harness-lock.ts';
import { readServerList, type ServerList } from './server-list.ts';

/** Tells that a file may hold an entry of ours, without parsing it. */
const OUR_PROGRAM = /\/(?:bin\/handoff|dist\/handoff\.cjs)/;

/**
 * What we are taken to have added where no record says. A section that is left empty is then removed, but not the file.
 */
const PRESUMED: Added = 'section';
const WIDEST_FIRST: readonly Added[] = ['file', 'section', 'entry'];

export interface McpChange {
  readonly harness: string;
  readonly file: string;
  readonly status: 'written' | 'removed' | 'unchanged';
  apply(): void;
}

export interface McpPlan {
  readonly change?: McpChange;
  /** What the install record is to say afterwards. */
  readonly registration?: Registration;
}

/** Registers the server of the copy in `folder`, or without one takes ours away. */
export function planMcp(
  scope: Scope,
  { harness, mcp }: Target,
  folder: string | undefined,
  recorded: Registration | undefined,
): McpPlan {
  if (!mcp || (folder === undefined && !mayHoldOurs(mcp, recorded))) return {};
  const { file, setup } = mcp;
  const list = readServerList(file, setup);
  const changeBy = (status: McpChange['status'], edit: Edit): McpChange => {
    // Tried now, so that a file which cannot be edited is known before anything is written.
    edit(list);
    return { harness: harness.name, file, status, apply: () => save(mcp, edit) };
  };

  if (folder === undefined) {
    if (!isRemovable(setup.commandOf(asObject(list.entry)), scope)) return {};
    return { change: changeBy('removed', (now) => now.withoutEntry(recorded?.added ?? PRESUMED)) };
  }
  const wantedIn = (now: ServerList): JsonObject => entryFor(folder, setup, scope, ourEntry(now, mcp, scope));
  const registration = { added: addedTo(list, recorded) };
  const change = isDeepStrictEqual(wantedIn(list), list.entry)
    ? { harness: harness.name, file, status: 'unchanged' as const, apply: () => {} }
    : changeBy('written', (now) => now.withEntry(wantedIn(now)));
  return { change, registration };
}

/** A file that cannot be read is an error only if the install record says that we wrote to it. */
export function mayHoldOurs({ file }: McpPlace, recorded?: Registration): boolean {
  try {
    const text = readSettingsText(file);
    return text.includes(SERVER_NAME) && OUR_PROGRAM.test(text);
  } catch (error) {
    if (recorded || !asKitError(error)) throw error;
    return false;
  }
}

/** Gives the new text, or `undefined` to delete the file. */
type Edit = (list: ServerList) => string | undefined;

function ourEntry({ entry }: ServerList, { file, setup }: McpPlace, scope: Scope): JsonObject | undefined {
  if (entry === undefined) return undefined;
  if (isOurCommand(setup.commandOf(asObject(entry)), scope)) return asObject(entry);
  const cause = `${file} has an MCP server named "${SERVER_NAME}" that the installer did not write.`;
  throw new KitError('wrong_state', `${cause} Rename or delete it to get ours.`);
}

/** The server of a copy elsewhere stays for as long as that copy is there. */
export function isRemovable(command: readonly string[], scope: Scope): boolean {
  if (!isOurCommand(command, scope)) return false;
  const folder = copyNamedBy(command, scope);
  return isOfScope(command, scope) || (folder !== undefined && isGone(folder, scope));
}

function addedTo({ entry, lacks }: ServerList, recorded: Registration | undefined): Added {
  if (entry !== undefined) return recorded?.added ?? PRESUMED;
  // What an earlier run added is still ours, although the entry has gone since.
  return WIDEST_FIRST.find((added) => added === lacks || added === recorded?.added) ?? lacks;
}

/** The file is read anew: it may hold our hooks too, and a running harness may have rewritten it since the plan. */
function save({ file, setup, lock }: McpPlace, edit: Edit): void {
  const rewrite = (): void => {
    clearLeftovers(file);
    const text = edit(readServerList(file, setup));
    if (text === undefined) fs.rmSync(file, { force: true });
    else writeSettingsText(file, text);
  };
  if (lock) withHarnessLock(lock, rewrite);
  else rewrite();
}
