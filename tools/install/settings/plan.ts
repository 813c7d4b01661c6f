import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { folderIn } from '../copy/launcher.ts';
import { type Extras, RECORD_NAME, readRecord } from '../copy/record.ts';
import { foldersOf, type Scope, SKILL_NAME, type Target } from '../scope.ts';
import { clearLeftovers, readSettings, readSettingsText, settingsText, writeSettingsText } from './document.ts';
import { type HookEdit, withHooks } from './edit.ts';
import { hooksOf } from './entries.ts';

/** Tells that a settings file may hold a hook of ours, without parsing it. */
const OUR_HOOK = /(?:handoff-kit|handoff-runtime|\.cjs)\W* hook /;

export interface SettingsChange {
  readonly harness: string;
  readonly file: string;
  readonly status: 'written' | 'removed' | 'unchanged';
  /** Those that have a hook of ours afterwards. */
  readonly events: readonly string[];
  apply(): void;
}

/** `undefined` where no hook is wanted and none is there. The file then need not even parse. */
export function planSettings(
  scope: Scope,
  { harness, hooks }: Target,
  served: { readonly folder: string; readonly extras: Extras } | undefined,
): SettingsChange | undefined {
  if (!hooks) return undefined;
  const { file, setup } = hooks;
  const hooksIn = (folder: string): ReturnType<typeof hooksOf> =>
    hooksOf(folder, harness.name, setup, scope.surroundings);
  const wanted = served ? hooksIn(served.folder).filter(({ extra }) => served.extras[extra]) : [];
  if (wanted.length === 0 && !OUR_HOOK.test(readSettingsText(file))) return undefined;

  const ofThisScope = new Set(foldersOf(scope).flatMap((folder) => hooksIn(folder).map(({ command }) => command)));
  const isOrphan = (command: string): boolean => {
    const folder = folderIn(command, scope.surroundings);
    return folder !== undefined && hooksIn(folder).some((hook) => hook.command === command) && isGone(folder, scope);
  };
  // The hook of a copy elsewhere goes only where it would run beside the new one, or where that copy has gone.
  const isReplaceable = (command: string, event: string): boolean =>
    ofThisScope.has(command) || (isOurs(command) && (wanted.some((hook) => hook.event === event) || isOrphan(command)));
  const edit = { file, setup, wanted, isReplaceable };
  const before = readSettings(file, 'hooks', setup.allowsComments);
  const after = withHooks(before, edit);
  if (after === before && wanted.length === 0) return undefined;

  const change = { harness: harness.name, file, events: wanted.map(({ event }) => event) };
  if (after === before) return { ...change, status: 'unchanged', apply: () => {} };
  const status = wanted.length > 0 ? 'written' : 'removed';
  return { ...change, status, apply: () => save(edit) };
}

export function isOurs(command: string): boolean {
  return command.includes(`/${SKILL_NAME}/`) && OUR_HOOK.test(command);
}

/**
 * Whether the copy was moved or deleted. For a project, another clone's copy counts as gone too: committed settings may
 * still name it.
 */
export function isGone(folder: string, { kind }: Scope): boolean {
  if (!fs.existsSync(path.join(folder, RECORD_NAME))) return true;
  return kind === 'project' && readRecord(folder)?.scope === 'project';
}

/** The file is read anew, since it may list our MCP server too. */
function save(edit: HookEdit): void {
  const { file, setup } = edit;
  const settings = withHooks(readSettings(file, 'hooks', setup.allowsComments), edit);
  clearLeftovers(file);
  if (isDeepStrictEqual(settings, setup.ownFile)) fs.rmSync(file);
  else writeSettingsText(file, settingsText(file, settings));
}
