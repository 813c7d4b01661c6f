// The command by which a harness starts the server of a copy.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Command } from '../../harnesses/contract/mcp.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { executables } from '../copy/launcher.ts';
import { foldersOf, type Scope, SKILL_NAME } from '../scope.ts';

/** It must not change: it is part of each tool's name, which the user's permission rules refer to. */
export const SERVER_NAME = 'handoff-kit';

/** The way up from wherever the session started. Harnesses share no variable that names the project's top. */
const PROJECT_TOP = '"./$(git rev-parse --show-cdup)"';

/** In a project the path is relative, to suit every clone. Windows has no `sh`, so there it holds only at the top. */
export function serverCommand(folder: string, { kind, top, surroundings }: Scope): Command {
  const place = kind === 'project' ? path.relative(top, folder) : folder;
  if (surroundings.platform === 'win32') {
    return ['node', `${place}/${executables().handoff}`.replaceAll('\\', '/'), 'mcp'];
  }
  const launcher = `${place}/bin/handoff`;
  if (kind !== 'project') return [launcher, 'mcp'];
  return ['sh', '-c', `exec ${PROJECT_TOP}${commandLine([launcher], surroundings.platform)} mcp`];
}

/** Whether the installer wrote this command, here or for a copy elsewhere. One that the user has wrapped is theirs. */
export function isOurCommand(command: readonly string[], scope: Scope): boolean {
  return isOfScope(command, scope) || path.basename(copyNamedBy(command, scope) ?? '') === SKILL_NAME;
}

export function isOfScope(command: readonly string[], scope: Scope): boolean {
  return foldersOf(scope).some((folder) => isDeepStrictEqual(serverCommand(folder, scope), ownWords(command)));
}

/** The inverse of `serverCommand`, outside a project. */
export function copyNamedBy(command: readonly string[], scope: Scope): string | undefined {
  const words = ownWords(command);
  const folder = path.dirname(path.dirname(words.at(-2) ?? ''));
  return isDeepStrictEqual(serverCommand(folder, { ...scope, kind: 'folder' }), words) ? folder : undefined;
}

/** The user may name folders to serve, after the verb. */
export function addedWords(command: readonly string[]): string[] {
  return command.slice(ownWords(command).length);
}

function ownWords(command: readonly string[]): readonly string[] {
  return command.includes('mcp') ? command.slice(0, command.indexOf('mcp') + 1) : command;
}
